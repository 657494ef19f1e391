import type { Nodes, PhrasingContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { frontmatterFromMarkdown } from "mdast-util-frontmatter";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { frontmatter } from "micromark-extension-frontmatter";
import { gfm } from "micromark-extension-gfm";
import { type Block, blockOf, type Content, unwrapped } from "./extract.ts";

const MATTERS: ("yaml" | "toml")[] = ["yaml", "toml"];
const TITLE_FIELD = /^title *[:=] *(["']?)([^>|\s].*?)\1 *$/im;
/** What common dialects add: an alert's label, an admonition's fence, a heading's id, and displayed mathematics. */
const DIALECT = /^\[![A-Z]+\]|^:::\w*|:::$|\{#[\w-]+\}$|^\$\$.*\$\$$/gs;

export async function readMarkdown(source: string): Promise<Content> {
  const root = fromMarkdown(source, {
    extensions: [gfm(), frontmatter(MATTERS)],
    mdastExtensions: [gfmFromMarkdown(), frontmatterFromMarkdown(MATTERS)],
  });
  const blocks: Block[] = [];
  const visit = async (node: Nodes, kind: Block["kind"]): Promise<void> => {
    if (node.type === "heading" || node.type === "paragraph") {
      const own = node.type === "paragraph" ? kind : node.depth === 1 ? "title" : "heading";
      if (own !== "item" || !isContentsEntry(node.children))
        blocks.push(...blockOf(own, textOf(node.children).replace(DIALECT, "")));
    } else if (node.type === "html") {
      const { blocksIn, parseDom } = await import("./dom.ts");
      for (const block of blocksIn(parseDom(node.value))) blocks.push(block);
    } else if (node.type === "root" || node.type === "blockquote" || node.type === "list" || node.type === "listItem") {
      for (const child of node.children) await visit(child, node.type === "listItem" ? "item" : kind);
    }
  };
  await visit(root, "paragraph");
  const [first] = root.children;
  const matter = MATTERS.some((type) => type === first?.type) && "value" in first ? first.value : "";
  return { blocks, title: TITLE_FIELD.exec(matter)?.[2] };
}

function textOf(nodes: PhrasingContent[]): string {
  const parts = nodes.map((node) => {
    if (node.type === "text" || node.type === "inlineCode") return unwrapped(node.value);
    if (node.type === "break" || (node.type === "html" && /^<br\b/i.test(node.value))) return "\n";
    // What is struck out was taken back.
    return "children" in node && node.type !== "delete" ? textOf(node.children) : "";
  });
  return parts.join("");
}

function isContentsEntry([first, ...rest]: PhrasingContent[]): boolean {
  return rest.length === 0 && first?.type === "link" && first.url.startsWith("#");
}
