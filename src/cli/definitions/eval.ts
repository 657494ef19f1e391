import type { Command } from "commander";
import { EXPERIMENT_NAMES } from "../../evaluate/experiments/index.ts";
import { parseWholeNumber } from "../arguments.ts";
import { example } from "./help.ts";

export function defineEval(program: Command): void {
  program
    .command("eval")
    .description("score the methods against reference summaries")
    .argument("<files...>", 'JSON Lines of {"id", "language", "documents": [{"title", "text"}], "references": [...]}')
    .option("--methods <names>", "some of summarize's methods and ORACLE, with commas between (default: all)")
    .option("--protocols <names>", "sentences (a count), words (equal length), or all (default: all)")
    .option("--sentences <count>", "the count (default: 3)")
    .option("--words <caps>", "* the cap (default: the file's mean reference length)")
    .option("--skip <counts>", "* pass over this many clusters")
    .option("--first <counts>", "* then take only this many")
    .option("--encoder <names>", "* the methods' model (default: by language)")
    .option("--judge <name>", "another model to find repeats, or none (default: by language; 1.1 GB beyond English)")
    .option("--experiments <names>", `${EXPERIMENT_NAMES.join(", ")}, or all (default: none)`)
    .option(
      "--system <name=file>",
      "also score another system's summaries; may be repeated",
      (next, earlier: string[] = []) => [...earlier, next],
    )
    .option("--llm-baseline", "also have the language model at GISTQL_LLM_URL pick sentences, as the system LLM")
    .option("--llm-judge <pairs>", "have it compare systems, each pair in both orders: coverage:lead,coverage:llm")
    .option("--seed <number>", "for RANDOM, the bootstrap and the deletion control (default: 0)", parseWholeNumber)
    .option("--json <file>", "write all the figures to this file")
    .option("--html <file>", "write a report with plots to this file")
    .addHelpText("after", "\n* One value, or one for each file with commas between.")
    .addHelpText("after", example("eval examples/references.jsonl --experiments all --html report.html"))
    .action(async (files, flags) => (await import("../eval.ts")).evaluateFiles(files, flags));
}
