import { fileURLToPath } from "node:url";

/** The absolute path of a file that ships with the package, whether the caller runs from src/ or dist/. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
