import { type Command, Option } from "commander";
import { parseCorpusFormat } from "../formats.ts";
import { example } from "./help.ts";

export function defineCorpus(program: Command): void {
  const corpus = program
    .command("corpus")
    .description("keep documents, and the parameters that follow from them")
    .addHelpText("after", example("corpus add news examples/en"));

  corpus
    .command("add")
    .description("add files to a corpus, which is created if it is new")
    .argument("<name>")
    .argument(
      "<paths...>",
      "plain text, Markdown, HTML, PDF, DOCX, EML, JSON Lines or CSV files, folders of them, or - for standard input",
    )
    .option("--cluster <key>", "put those that name no cluster in this one (default: each in its own)")
    .option("--encoder <name>", "the model of a new corpus (default: the one an export names, or the multilingual one)")
    .option(
      "--format <name>",
      "plain, markdown, html, pdf, docx, eml, jsonl or csv (default: by extension; jsonl for standard input)",
      parseCorpusFormat,
    )
    .addOption(new Option("--dates <order>", "how to read 01/02/2026 in CSV").choices(["day-first", "month-first"]))
    .addHelpText("after", example("corpus add news --cluster flood examples/en/flood-*.txt"))
    .action(async (name, paths, flags) => (await import("../corpus-add.ts")).addToCorpus(name, paths, flags));

  corpus
    .command("list")
    .description("print each corpus's name, number of documents and encoder")
    .option("--json", "as a line of JSON each")
    .addHelpText("after", example("corpus list"))
    .action(async (flags) => (await import("../corpus.ts")).listCorpora(flags));

  corpus
    .command("show <name>")
    .description("print a corpus's size and parameters")
    .option("--json", "as JSON")
    .addHelpText("after", example("corpus show news"))
    .action(async (name, flags) => (await import("../corpus.ts")).showCorpus(name, flags));

  corpus
    .command("export <name>")
    .description("print a corpus's documents as JSON Lines, which add takes back")
    .option("--csv", "as CSV")
    .addHelpText("after", example("corpus export news > news.jsonl"))
    .action(async (name, flags) => (await import("../corpus-export.ts")).exportCorpus(name, flags));

  corpus
    .command("summaries <name>")
    .description("print the summaries that a job stored for a corpus's clusters, as JSON Lines")
    .option("--csv", "as CSV")
    .addHelpText("after", example("corpus summaries news > summaries.jsonl"))
    .action(async (name, flags) => (await import("../corpus-summaries.ts")).exportSummaries(name, flags));

  corpus
    .command("delete <name>")
    .description("delete a corpus and its documents")
    .addHelpText("after", example("corpus delete news"))
    .action(async (name) => (await import("../corpus.ts")).deleteCorpus(name));
}
