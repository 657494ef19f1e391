// Importing this gives the decoder the charsets of Chinese, Japanese and Korean.
import "@exodus/bytes/encoding.js";
import { Readability } from "@mozilla/readability";
import sniffEncoding from "html-encoding-sniffer";
import { decodeText } from "./bytes.ts";
import { blocksIn, type DomNode, parseDom } from "./dom.ts";
import type { Content } from "./extract.ts";

/** Readability lets these through when the article is short. */
const FURNITURE = `nav, aside, footer, dialog, [hidden], [aria-hidden=true], [role=navigation], [role=banner],
  [role=contentinfo], [role=complementary], [role=dialog], [role=search], .mw-editsection`;
const WHOLE_PAGE = /<(?:!doctype|html|body)[\s>]/i;

/** A page's article, or all the prose of a fragment. */
export function readHtml(source: string | Buffer): Content {
  const html =
    typeof source === "string" ? source : decodeText(source, sniffEncoding(source, { defaultEncoding: "UTF-8" }));
  const page = parseDom(html);
  for (const node of page.querySelectorAll(FURNITURE)) node.remove();
  return WHOLE_PAGE.test(html) ? articleOf(page) : { blocks: blocksIn(page) };
}

function articleOf(page: DomNode): Content {
  // Readability takes the page apart. It drops the headline from some articles, and leaves it in others.
  const headline = headlineOf(page);
  const article = new Readability(page as never, { serializer: (node) => node as DomNode }).parse();
  const blocks = article?.content ? blocksIn(article.content) : [];
  if (!headline || blocks.length === 0) return { blocks, title: article?.title?.trim() };
  return { blocks: [{ kind: "title", text: headline }, ...blocks.filter(({ text }) => text !== headline)] };
}

/** The longest heading that the title element repeats, or else the only h1. The site's name is often both. */
function headlineOf(page: DomNode): string | undefined {
  const title = page.querySelector("title")?.textContent.replace(/\s+/g, " ").trim() ?? "";
  const headings = page.querySelectorAll("h1, h2").flatMap((node) => {
    const text = blocksIn(node)
      .map((block) => block.text.replaceAll("\n", " "))
      .join(" ");
    const isMasthead = node.closest("header") && !node.closest("article, main") && title && !title.startsWith(text);
    return text && !isMasthead ? { text, isTop: node.nodeName === "H1" } : [];
  });
  const repeated = headings.filter(({ text, isTop }) => (isTop ? title.includes(text) : title.startsWith(text)));
  const tops = headings.filter(({ isTop }) => isTop);
  return (repeated.sort((a, b) => b.text.length - a.text.length).at(0) ?? (tops.length === 1 ? tops[0] : undefined))
    ?.text;
}
