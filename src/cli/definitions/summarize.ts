import { type Command, Option } from "commander";
import { METHOD_NAMES } from "../../summarize/methods.ts";
import { parseMethod, parseNumber, parseSentences, parseWholeNumber } from "../arguments.ts";
import { parseFormat } from "../formats.ts";
import { example } from "./help.ts";

export function defineSummarize(program: Command): void {
  program
    .command("summarize")
    .description("summarize files, or standard input, as one cluster")
    .argument("[files...]", "plain text, Markdown, HTML, PDF, DOCX or EML files, or folders of them")
    .option(
      "--format <name>",
      "plain, markdown, html, pdf, docx or eml (default: by extension, or else plain)",
      parseFormat,
    )
    .option("--sentences <count>", "how many sentences (default: 3)", parseWholeNumber)
    .option("--words <cap>", "at most this many words", parseWholeNumber)
    .option("--characters <cap>", "at most this many characters", parseWholeNumber)
    .option("--ratio <share>", "at most this share of the words", parseNumber)
    .option("--strict", "never exceed a cap, even if the summary is then empty")
    .option("--method <name>", `${METHOD_NAMES.join(", ")} (default: COVERAGE)`, parseMethod)
    .option("--seed <number>", "another draw for RANDOM (default: 0)", parseWholeNumber)
    .option("--query <text>", "favour sentences that bear on this question or topic")
    .option(
      "--min-relevance <share>",
      "with a query, leave out sentences less relevant than this, within 0…1",
      parseNumber,
    )
    .option("--pin <sentences>", "keep these, numbered as --explain does: 3, or 2:3 in the second file", parseSentences)
    .option("--exclude <sentences>", "leave these out, numbered in the same way", parseSentences)
    .option("--corpus <name>", "use this corpus's encoder and parameters")
    .option("--encoder <name>", "the model (default: by language)")
    .option("--no-shortlist", "have COVERAGE encode every sentence, even of over 1,000")
    .option("--no-cache", "keep no vector of these texts")
    .option("--explain", "say why each sentence was picked, and why the best of the rest were not")
    .addOption(new Option("--explain-in <language>", "the same, in English or Vietnamese").choices(["en", "vi"]))
    .option("--review", "have the language model at GISTQL_LLM_URL compare the summary with the first sentences")
    .option("--each", "summarize each file by itself")
    .option("--json", "print sentences, offsets and scores as JSON; with --each, a line for each file")
    .addHelpText("after", example("summarize --words 60 --explain report.pdf notes.md"))
    .action(async (files, flags) => (await import("../summarize.ts")).summarizeFiles(files, flags));
}
