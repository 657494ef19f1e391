import { parseHTML } from "linkedom";
import { GistqlError } from "../../lib/errors.ts";
import { countWords } from "../words.ts";
import { type Block, blockOf, superscript, unwrapped } from "./extract.ts";
import { MAX_NESTING } from "./formats.ts";

/** As much of the DOM as the readers use. The project is compiled without a browser's types. */
export interface DomNode {
  nodeType: number;
  nodeName: string;
  textContent: string;
  childNodes: DomNode[];
  children: DomNode[];
  getAttribute(name: string): string | null;
  querySelector(selectors: string): DomNode | null;
  querySelectorAll(selectors: string): DomNode[];
  closest(selectors: string): DomNode | null;
  remove(): void;
}

const NODE = { element: 1, text: 3 };
const namesIn = (list: string) => new Set(list.split(" "));
const NOT_PROSE = namesIn(
  "HEAD TITLE SCRIPT STYLE NOSCRIPT TEMPLATE SVG CANVAS IFRAME OBJECT VIDEO AUDIO BUTTON SELECT TEXTAREA FIGCAPTION RT RP DEL S STRIKE ANNOTATION",
);
const BLOCKS = namesIn(
  "P DIV SECTION ARTICLE MAIN HEADER FOOTER ASIDE BLOCKQUOTE ADDRESS CENTER DETAILS SUMMARY FIGURE FORM HR UL OL LI DL DT DD TABLE TR TD TH PRE H1 H2 H3 H4 H5 H6",
);
/** A table with no header and a cell this long lays out a page, and holds no data. */
const MIN_WORDS_IN_LAYOUT_CELL = 25;

export function parseDom(html: string): DomNode {
  // linkedom does not supply the tags that HTML lets a page leave out.
  const page = /<html[\s>]/i.test(html) && /<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`;
  const { document } = parseHTML(page) as unknown as { document: DomNode };
  let level = [document];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_NESTING) {
      throw new GistqlError("LIMIT_EXCEEDED", `nests its elements more than ${MAX_NESTING} deep, which is the limit`);
    }
    level = level.flatMap(({ children }) => children);
  }
  return document;
}

/** The prose below a node. */
export function blocksIn(root: DomNode): Block[] {
  const blocks: Block[] = [];
  let run = "";
  const endRun = (kind: Block["kind"]) => {
    // Two breaks in a row are how old pages end a paragraph.
    for (const part of run.split(/\n\s*\n/)) blocks.push(...blockOf(kind, part));
    run = "";
  };
  const visit = (node: DomNode, kind: Block["kind"]) => {
    const name = node.nodeName.toUpperCase();
    if (node.nodeType === NODE.text) run += unwrapped(node.textContent);
    if (node.nodeType !== NODE.element || NOT_PROSE.has(name) || isPointer(node, name)) return;
    if (name === "BR") run += "\n";
    else if (name === "SUP") run += superscript(unwrapped(node.textContent));
    else if (BLOCKS.has(name)) {
      endRun(kind);
      if (name === "PRE" || (name === "TABLE" && holdsData(node))) return;
      const inner = kindOf(name) ?? kind;
      for (const child of node.childNodes) visit(child, inner);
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

/** A footnote's mark, or the link to itself that a heading carries. */
function isPointer(node: DomNode, name: string): boolean {
  if (name === "SUP") return node.querySelector("a") !== null;
  return (
    name === "A" &&
    /#/.test(node.getAttribute("href") ?? "") &&
    /^(?:[#¶§↑↩🔗]|\[\d+\])$/u.test(node.textContent.trim())
  );
}

function holdsData(table: DomNode): boolean {
  if (table.querySelector("table")) return false;
  const isLong = (cell: DomNode) => countWords(cell.textContent) >= MIN_WORDS_IN_LAYOUT_CELL;
  return table.querySelector("th") !== null || !table.querySelectorAll("td").some(isLong);
}
