// Finds the manual's examples. docs/architecture.md states these rules for those who write them.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export const PAGES = [
  "README.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

const EXAMPLES = ["graphql", "sh", "js", "python"];
const OUTPUTS = ["text", "json"];
/** Only shown; `ts` is for gistql's own source. Any other language is refused, so that no example slips by. */
const ILLUSTRATIONS = ["", "csv", "ini", "jsonl", "markdown", "nginx", "sql", "ts", "yaml", ...OUTPUTS];

/** A page's examples in order, each with the output that the page shows directly after it, if any. */
export function examplesIn(page) {
  const markdown = readFileSync(page, "utf8");
  const blocks = [...markdown.matchAll(/^( *)```(\w*)\n(.*?)^\1```$/gms)].map((match) => ({
    language: match[2],
    code: match[3],
    place: `${page}:${markdown.slice(0, match.index).split("\n").length}`,
    start: match.index,
    end: match.index + match[0].length,
  }));
  return blocks.flatMap((block, at) => {
    if (ILLUSTRATIONS.includes(block.language)) return [];
    if (!EXAMPLES.includes(block.language)) throw new Error(`${block.place}: use one of ${EXAMPLES.join(", ")}`);
    const next = blocks[at + 1];
    const hasOutput = OUTPUTS.includes(next?.language) && !markdown.slice(block.end, next.start).trim();
    return { ...block, output: hasOutput ? next : undefined };
  });
}

/** An example is run unless its first line says what it needs, or it has npm install, build, test or measure gistql. */
export function isRunnable({ code, language }) {
  if (language === "python" && spawnSync("python3", ["--version"]).error) return false;
  return !/^\s*(#|\/\/) Needs /.test(code) && !/^\s*npm /m.test(code);
}

/** Matches what a page shows as printed, where `…` stands for anything. */
export function patternOf(shown) {
  const parts = shown.trim().split(/\s*…\s*/);
  return new RegExp(`^\\s*${parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(".*")}\\s*$`, "s");
}
