import type { Command } from "commander";
import { example } from "./help.ts";

export function defineModels(program: Command): void {
  program
    .command("models")
    .description("list the encoders, or fetch some for offline use")
    .argument("[names...]", "with --fetch, which ones (default: the two default encoders)")
    .option("--fetch", "download them and write their graphs")
    .option("--json", "as a line of JSON each")
    .addHelpText("after", example("models --fetch all-MiniLM-L6-v2"))
    .action(async (names, flags) => (await import("../models.ts")).listModels(names, flags));
}
