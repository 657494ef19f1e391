// Importing this gives the decoder the charsets of Chinese, Japanese and Korean.
import "@exodus/bytes/encoding.js";
import { Readability } from "@mozilla/readability";
import sniffEncoding from "html-encoding-sniffer";
import { decodeText } from "./bytes.ts";
import { blocksIn, type DomNode, parseDom } from "./dom.ts";
import { type Block, blockOf, type Content, unwrapped } from "./extract.ts";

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
  const headlines = page.querySelectorAll("h1").flatMap((node) => blockOf("title", textOf(node)));
  const article = new Readability(page as never, { serializer: (node) => node as DomNode }).parse();
  const blocks = article?.content ? blocksIn(article.content) : [];
  const title = blockOf("title", unwrapped(article?.title ?? "")).at(0)?.text;
  const headline = headlineAmong(headlines, title);
  if (!headline || blocks.length === 0) return { blocks, title };
  // Readability takes the headline out of some articles, and leaves it in others.
  return { blocks: [headline, ...blocks.filter(({ text }) => text !== headline.text)] };
}

/** A site's name can be an h1 too, and the title element often holds both. */
function headlineAmong(headlines: Block[], title = ""): Block | undefined {
  const named = headlines.filter(({ text }) => title.includes(text)).sort((a, b) => b.text.length - a.text.length);
  return named.at(0) ?? (headlines.length === 1 ? headlines[0] : undefined);
}

function textOf(node: DomNode): string {
  return blocksIn(node)
    .map(({ text }) => text)
    .join(" ");
}
