// Markdown is read as the HTML that it stands for, so that the tags within it mean what they do on a page.
import type { Nodes, Parents, PhrasingContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { frontmatterFromMarkdown } from "mdast-util-frontmatter";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { frontmatter } from "micromark-extension-frontmatter";
import { gfm } from "micromark-extension-gfm";
import { escapeHtml, fromXhtml, namesIn, parseDom } from "./dom.ts";
import type { Content } from "./extract.ts";
import { blocksIn } from "./prose.ts";
import { render } from "./rendering.ts";

const MATTERS: ("yaml" | "toml")[] = ["yaml", "toml"];
const TITLE_FIELD = /^title *[:=] *(["']?)([^>|\s].*?)\1 *$/im;
/** What common dialects add: an alert's label, an admonition's fence, a heading's id, and displayed mathematics. */
const DIALECT = /^\[![A-Z]+\]|^:::\w*|:::$|\{#[\w-]+\}$|^\$\$.*\$\$$/gs;
/** Pandoc writes 10^6^ for a superscript. */
const CARETS = /(?<=[\p{L}\p{N})])\^([-−+]?[\p{L}\p{N}.]{1,8})\^(?!\d)/gu;
const TAGS: Partial<Record<Nodes["type"], string>> = {
  blockquote: "blockquote",
  list: "ul",
  listItem: "li",
  table: "table",
};
const NEEDS_NO_END = namesIn("br hr p div li dt dd tr td th");

export function readMarkdown(source: string): Content {
  // The parser counts offsets from after a byte-order mark.
  const text = source.replace(/^\ufeff/, "");
  const root = fromMarkdown(text, {
    extensions: [gfm(), frontmatter(MATTERS)],
    mdastExtensions: [gfmFromMarkdown(), frontmatterFromMarkdown(MATTERS)],
  });
  const [first] = root.children;
  const matter = MATTERS.some((type) => type === first?.type) && "value" in first ? first.value : "";
  return { blocks: blocksIn(render(parseDom(htmlOf(root, text)))), title: TITLE_FIELD.exec(matter)?.[2] };
}

function htmlOf(root: Parents, source: string): string {
  const endedAnywhere = endTagsIn(root);
  const line = (node: Parents, tag: string) => {
    const html = inner(node, endTagsIn(node));
    return `<${tag}>${html.replace(DIALECT, "")}</${tag}>`;
  };
  const inner = (node: Parents, ended: Set<string>): string =>
    node.children.map((child, at) => convert(child, ended, node, at)).join("");
  const convert = (node: Nodes, ended: Set<string>, parent: Parents, at: number): string => {
    switch (node.type) {
      case "text":
        return escapeHtml(node.value).replace(CARETS, "<sup>$1</sup>");
      case "inlineCode":
        return escapeHtml(node.value);
      case "break":
        return "<br>";
      case "html":
        return withoutUnended(node.value, ended);
      case "heading":
        return line(node, `h${node.depth}`);
      case "paragraph":
        return parent.type === "listItem" && isContentsEntry(node.children) ? "" : line(node, "p");
      case "tableRow":
        return `<tr>${node.children.map((cell) => line(cell, at === 0 ? "th" : "td")).join("")}</tr>`;
      case "link":
        // The address is kept for the marks of footnotes, which are known by it.
        return `<a href="${node.url.includes("#") ? "#" : ""}">${inner(node, ended)}</a>`;
      case "emphasis":
      case "strong":
      case "delete":
        return marked(node, inner(node, ended), source);
      case "footnoteDefinition":
        return "";
      default: {
        const [tag, html] = [TAGS[node.type], "children" in node ? inner(node, ended) : ""];
        return tag ? `<${tag}>${html}</${tag}>` : html;
      }
    }
  };
  return `<body>${inner(root, endedAnywhere)}`;
}

/** Marks between digits were meant as they stand, as in 2*3*4, or in 10~20 and 30~40. */
function marked({ type, position }: Nodes, html: string, source: string): string {
  const [start, end] = [position?.start.offset ?? 0, position?.end.offset ?? 0];
  const mark = source[start].repeat(type === "strong" || source.startsWith("~~", start) ? 2 : 1);
  const before = source[start - 1] ?? "";
  if (mark === "~~") return "";
  if (/\d/.test(before) && /^\d/.test(html))
    return mark + html + (/\d/.test(source[end] ?? "") || mark === "~" ? mark : "");
  if (mark !== "~") return html;
  // Within a word it is Pandoc's subscript, as in H~2~O, or a range in a script without spaces.
  if (!/[\p{L}\p{N})%]/u.test(before)) return "";
  return /^[\w+-]+$/.test(html) ? `<sub>${html}</sub>` : mark + html + mark;
}

function endTagsIn(node: Nodes, names = new Set<string>()): Set<string> {
  if (node.type === "html") for (const [, name] of node.value.matchAll(/<\/([\w-]+)/g)) names.add(name.toLowerCase());
  if ("children" in node) for (const child of node.children) endTagsIn(child, names);
  return names;
}

/** People write of <title> or List<S> with no thought of HTML, and such a tag would hold all the text that follows. */
function withoutUnended(html: string, ended: Set<string>): string {
  const isKept = (name: string) => ended.has(name) || NEEDS_NO_END.has(name);
  return fromXhtml(
    html.replace(/<([a-z][\w-]*)(?:[\s/][^<>]*)?>/gi, (tag, name) => (isKept(name.toLowerCase()) ? tag : "")),
  );
}

function isContentsEntry([first, ...rest]: PhrasingContent[]): boolean {
  return rest.length === 0 && first?.type === "link" && first.url.startsWith("#");
}
