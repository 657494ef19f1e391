import { access, constants, mkdir, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { GistqlError, messageOf } from "../lib/errors.ts";

/** Makes sure, before a long run, that each flag's file can be written and is no other file of the run. */
export async function checkOutputs(outputs: Record<string, string | undefined>, inputs: string[]): Promise<void> {
  const taken = await Promise.all(inputs.map(identityOf));
  for (const [flag, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    const refuse = (problem: string) => new GistqlError("BAD_USER_INPUT", `${path} ${problem}`, flag);
    const identity = await identityOf(path);
    if (taken.includes(identity)) throw refuse("is already read or written by this run");
    // `--json a.jsonl b.jsonl` is what someone types who takes the flag for a switch.
    if (/\.(jsonl|ndjson)$/i.test(path)) throw refuse("looks like an input; the flag takes the file to write");
    taken.push(identity);
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory() || /(^-?|[\\/])$/.test(path)) throw refuse("is not the name of a file");
    try {
      await mkdir(dirname(path), { recursive: true });
      await access(existing ? path : dirname(path), constants.W_OK);
    } catch (error) {
      throw refuse(`cannot be written: ${messageOf(error)}`);
    }
  }
}

/** The same for every name that a file has, links included. */
function identityOf(path: string): Promise<string> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => resolve(path),
  );
}
