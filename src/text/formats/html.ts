import { Readability } from "@mozilla/readability";
import sniffEncoding from "html-encoding-sniffer";
import { removeFurniture, removeLinks, removeNamedParts, withoutScraps } from "./boilerplate.ts";
import { charsetOf, decodeText, notText } from "./bytes.ts";
import { type DomDocument, type DomNode, fromXhtml, parseDom } from "./dom.ts";
import type { Content } from "./extract.ts";
import { blocksIn } from "./prose.ts";
import { placeStreamedParts, render } from "./rendering.ts";

const WHOLE_PAGE = /<(?:!doctype|html|body)[\s>]/i;

/** A page's article, or all the prose of a fragment. */
export function readHtml(source: string | Buffer, charset?: string | null): Content {
  const { html, page } = typeof source === "string" ? parsePage(source) : decodePage(source, charset);
  placeStreamedParts(page);
  removeFurniture(page);
  render(page);
  return WHOLE_PAGE.test(html) ? articleOf(page) : { blocks: blocksIn(page) };
}

interface Parsed {
  html: string;
  page: DomDocument;
}

function parsePage(html: string): Parsed {
  return { html, page: parseDom(/^\s*<\?xml/.test(html) ? fromXhtml(html) : html) };
}

/** What a decoder gives for a byte that is no character, and the control characters that only binary files have. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const NO_CHARACTER = /[\ufffd\0-\x08\x0e-\x1a]/g;
const MAX_GARBLED_SHARE = 1 / 3;

/**
 * As a browser does: by the byte-order mark, the charset given, or the page's own word, wherever that stands. A page
 * with none is UTF-8, or else windows-1252. A stray byte is no reason to refuse a page, but text that is garbled is.
 */
function decodePage(bytes: Buffer, charset?: string | null): Parsed {
  const parseAs = (encoding: string) => parsePage(decodeText(bytes, encoding, { fatal: false }));
  const early = charset ?? declaredIn(bytes);
  let parsed = parseAs(early ?? "utf-8");
  const declared = early ?? declaredLate(parsed);
  if (!early && declared && declared !== "utf-8") parsed = parseAs(declared);

  const count = (text: string, pattern: RegExp) => text.length - text.replace(pattern, "").length;
  const bad = count(parsed.html, NO_CHARACTER);
  if (bad === 0) return parsed;
  const shown = blocksIn(parsed.page).map(({ text }) => text);
  for (const text of [parsed.html, shown.join("")]) {
    if (count(text, NO_CHARACTER) > MAX_GARBLED_SHARE * text.length) throw notText(declared ?? "utf-8");
  }
  const isLegacy = !declared && count(parsed.html, /\ufffd/g) > count(parsed.html, /[\x80-\ufffc]/g);
  return isLegacy ? parseAs("windows-1252") : parsed;
}

/** The sniffer looks at the first 1,024 bytes. */
function declaredIn(bytes: Buffer): string | undefined {
  return charsetOf(sniffEncoding(bytes, { defaultEncoding: "" }));
}

function declaredLate({ html, page }: Parsed): string | undefined {
  const metas = page.querySelectorAll("meta[charset], meta[http-equiv]");
  const prolog = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(html)?.[1] ?? "";
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  return (
    metas.map((meta) => declaredIn(Buffer.from(meta.outerHTML))).find(Boolean) ??
    charsetOf(prolog.replace(/^utf-16.*/i, "utf-8"))
  );
}

function articleOf(page: DomNode): Content {
  // Readability takes the page apart. It drops the headline from some articles, and leaves it in others.
  const headline = headlineOf(page);
  const body = page.querySelector("body");
  if (!body) return { blocks: [] };
  removeNamedParts(body);
  const article = new Readability(page as never, { serializer: (node) => node as DomNode }).parse();
  if (article?.content) removeLinks(article.content);
  const blocks = article?.content ? withoutScraps(blocksIn(article.content)) : [];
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
