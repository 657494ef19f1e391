// The prose of an HTML tree, as blocks. Every format of markup is read through this.
import { endsAsSentence } from "../punctuation.ts";
import { countWords } from "../words.ts";
import { type DomNode, NODE, namesIn } from "./dom.ts";
import { type Block, blockOf, subscript, superscript, unwrapped } from "./extract.ts";

const NOT_PROSE = namesIn(`HEAD TITLE SCRIPT STYLE TEMPLATE CANVAS OBJECT VIDEO AUDIO BUTTON SELECT TEXTAREA FIGCAPTION
  CAPTION RT RP DEL S STRIKE`);
const BLOCKS =
  namesIn(`P DIV SECTION ARTICLE MAIN HEADER FOOTER ASIDE NAV BLOCKQUOTE ADDRESS CENTER DETAILS SUMMARY FIGURE
  FORM FIELDSET LEGEND HR UL OL LI DL DT DD TABLE TR TD TH PRE H1 H2 H3 H4 H5 H6`);

/** A table with no header and a cell this long lays out a page. */
const MIN_WORDS_IN_LAYOUT_CELL = 25;
const MIN_WORDS_IN_SENTENCE = 4;
const MIN_WORDS_WITH_NO_STOP = 12;
/** With less prose than this in all, a table is data with a remark. */
const MIN_WORDS_OF_PROSE = 7;

/** Raised numbers such as 3,7 or 2–5 after a word or a stop cite sources. */
const CITATIONS = /^\d+(?:[,–-] ?\d+)+$/;
const ENDS_IN_WORD_OR_STOP = /(?:\p{L}{3}|[.,;:!?”’"])$/u;

export function blocksIn(root: DomNode): Block[] {
  const blocks: Block[] = [];
  let run: string[] = [];
  const endRun = (kind: Block["kind"]) => {
    // Two breaks in a row are how old pages end a paragraph.
    for (const part of run.join("").split(/\n\s*\n/)) blocks.push(...blockOf(kind, part));
    run = [];
  };
  const visit = (node: DomNode, kind: Block["kind"]) => {
    const name = node.nodeName.toUpperCase();
    if (node.nodeType === NODE.text) run.push(unwrapped(node.textContent));
    if (node.nodeType !== NODE.element || NOT_PROSE.has(name) || isPointer(node, name)) return;
    if (name === "BR") run.push("\n");
    else if (name === "SUP" || name === "SUB") {
      const start = run.length;
      for (const child of node.childNodes) visit(child, kind);
      const [text, before] = [run.splice(start).join(""), run.slice(-3).join("").slice(-3)];
      run.push(name === "SUP" ? raised(text, before) : lowered(text, before, node.nextSibling?.textContent ?? ""));
    } else if (name === "Q") {
      run.push("“");
      for (const child of node.childNodes) visit(child, kind);
      run.push("”");
    } else if (BLOCKS.has(name)) {
      endRun(kind);
      if (name === "PRE") return;
      const inner = kindOf(name) ?? kind;
      for (const child of name === "TABLE" ? proseOfTable(node) : node.childNodes) visit(child, inner);
      endRun(inner);
    } else for (const child of node.childNodes) visit(child, kind);
  };
  for (const child of root.childNodes) visit(child, "paragraph");
  endRun("paragraph");
  return blocks;
}

function kindOf(name: string): Block["kind"] | undefined {
  if (/^H\d$/.test(name)) return name === "H1" ? "title" : "heading";
  return name === "LI" || name === "DT" ? "item" : undefined;
}

function raised(text: string, before: string): string {
  return CITATIONS.test(text) && ENDS_IN_WORD_OR_STOP.test(before) ? "" : superscript(text);
}

/** CO2 is found by the word that people type. Only beside a number would plain digits mislead, as in log₂8. */
function lowered(text: string, before: string, after: string): string {
  return /[\d/⁄]$/.test(before) || /^\d/.test(after) ? subscript(text) : text;
}

/** A footnote's mark, or the link to itself that a heading carries. */
function isPointer(node: DomNode, name: string): boolean {
  if (name === "SUP") return node.querySelector("a[href]") !== null;
  if (name !== "A" || !node.getAttribute("href")?.includes("#")) return false;
  const text = node.textContent.trim();
  return /^(?:[#¶§↑↩🔗]|\[\d+\])$/u.test(text) || node.querySelector("sup")?.textContent.trim() === text;
}

/** All of a table that lays out a page, the cells of prose in one such as minutes, and nothing of one of data. */
function proseOfTable(table: DomNode): DomNode[] {
  if (table.querySelector("table")) return table.childNodes;
  const cells = table.querySelectorAll("td").map((node) => {
    const text = node.textContent.trim();
    return { node, words: countWords(text), isStopped: endsAsSentence(text) };
  });
  if (!table.querySelector("th") && cells.some(({ words }) => words >= MIN_WORDS_IN_LAYOUT_CELL))
    return table.childNodes;
  const prose = cells.filter(
    ({ words, isStopped }) => words >= (isStopped ? MIN_WORDS_IN_SENTENCE : MIN_WORDS_WITH_NO_STOP),
  );
  return prose.reduce((sum, { words }) => sum + words, 0) >= MIN_WORDS_OF_PROSE ? prose.map(({ node }) => node) : [];
}
