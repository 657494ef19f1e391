import type { Command } from "commander";
import { example } from "./help.ts";

export function defineCache(program: Command): void {
  program
    .command("cache")
    .description("manage the cached vectors")
    .addHelpText("after", example("cache clear"))
    .command("clear")
    .description("delete every cached vector; each is encoded again when it is needed")
    .addHelpText("after", example("cache clear"))
    .action(async () => (await import("../cache.ts")).clearCache());
}
