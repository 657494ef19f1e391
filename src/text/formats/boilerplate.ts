// What a page has besides its article. Readability finds where the article is, and lets much of this through.
import { groupBy } from "../../lib/collections.ts";
import { endsAsSentence } from "../punctuation.ts";
import { countWords, hasWords } from "../words.ts";
import { type DomNode, holds, NODE, namesIn } from "./dom.ts";
import type { Block } from "./extract.ts";

const FURNITURE = `nav, aside, footer, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=complementary],
  [role=dialog], [role=alertdialog], [aria-modal=true], [role=search], [role=doc-endnotes], .mw-editsection`;
const HOLDS_ARTICLE = "h1, main, [itemprop=articleBody]";

/** What the markup itself says is no part of the text. */
export function removeFurniture(page: DomNode): void {
  for (const node of page.querySelectorAll(FURNITURE)) node.remove();
  for (const node of page.querySelectorAll("div, section, form")) if (asksForConsent(node)) node.remove();
}

const ON_COOKIES = /cookie|consent|gdpr|onetrust/i;
const NOTICE = /banner|bar\b|notice|dialog|modal|popup|overlay|wall|cookie.?consent/i;

/** Such a notice is often no dialog by its markup, and can be longer than a short article. */
function asksForConsent(node: DomNode): boolean {
  const names = `${node.getAttribute("id")} ${node.getAttribute("class")}`;
  if (!ON_COOKIES.test(names) || holds(node, `article, ${HOLDS_ARTICLE}`)) return false;
  return NOTICE.test(names) || (node.querySelector("button") !== null && !node.closest("article, main"));
}

/** Words in the name of a class, for a part that is short: a longer one only happens to have the word. */
const LABELS =
  namesIn(`caption captions credit credits copyright byline author bio meta metadata date timestamp published
  posted tags tagcloud keywords categories breadcrumb breadcrumbs share sharing social toolbar tools print ad ads advert
  advertisement promo cta subscribe subscription signup donate donation pagination pager kicker hatnote`);
/** The same, for a part that may be long. */
const BOXES =
  namesIn(`comments commentform respond related recommended recommendations trending popular newsletter gallery
  slideshow carousel toc navbox infobox reflist footnotes sharedaddy outbrain taboola`);
/** Such a class says something of the element, and not what it is. So does what follows `--` in any class. */
const DESCRIBES = /^(?:tag|category|has|is|no|with|without|format|type)-/i;
const MAX_CHARACTERS_IN_LABEL = 600;
const MAX_SHARE_OF_PAGE = 0.4;
const NAMES_IN_SENTENCES = "p [rel=author], p [itemprop*=author], p [class*=author], p [class*=dateline]";
const TEXT_BLOCKS = "p, li, td, dd, h1, h2, h3, h4, h5, h6";

const lengthOf = (node: DomNode) => node.textContent.replace(/\s+/g, "").length;

/** Captions, bylines, comments and the like, by the names that sites give them. */
export function removeNamedParts(body: DomNode): void {
  for (const node of body.querySelectorAll("style")) node.remove();
  const limit =
    MAX_SHARE_OF_PAGE * body.querySelectorAll("script").reduce((left, node) => left - lengthOf(node), lengthOf(body));
  const core = coreOf(body);
  const visit = (parent: DomNode) => {
    const isInSentence = parent.childNodes.some((node) => node.nodeType === NODE.text && hasWords(node.textContent));
    for (const node of parent.children) {
      const longest = isInSentence && !/^(?:P|DIV|FIGURE|UL|TABLE)$/.test(node.nodeName) ? 0 : longestAsPart(node);
      const isPart = longest > 0 && !core.has(node) && lengthOf(node) <= Math.min(longest, limit);
      if (isPart && !holds(node, HOLDS_ARTICLE)) node.remove();
      else if (!node.matches(TEXT_BLOCKS) || node.querySelector("div, p, img")) visit(node);
    }
  };
  visit(body);
  // With the byline gone, Readability would take a name out of a sentence in its place.
  for (const node of body.querySelectorAll(NAMES_IN_SENTENCES)) {
    for (const name of ["class", "rel", "itemprop"]) node.removeAttribute(name);
  }
}

/** The element with the most text in paragraphs of its own, and those around it. No name counts against these. */
function coreOf(body: DomNode): Set<DomNode> {
  let [most, longest] = [0, null as DomNode | null];
  for (const [parent, paragraphs] of groupBy(body.querySelectorAll("p"), ({ parentNode }) => parentNode)) {
    const length = paragraphs.reduce((sum, node) => sum + lengthOf(node), 0);
    if (length > most) [most, longest] = [length, parent];
  }
  const core = new Set<DomNode>();
  for (let node = longest; node; node = node.parentNode) core.add(node);
  return core;
}

/** An id is not looked at, since it is often a heading's words, as in "related-work". */
function longestAsPart(node: DomNode): number {
  if (node.nodeName === "ARTICLE" || node.nodeName === "MAIN") return 0;
  const names = `${node.getAttribute("class") ?? ""} ${node.getAttribute("itemprop") ?? ""}`.split(/\s+/);
  const words = names.flatMap((name) =>
    DESCRIBES.test(name) ? [] : name.split("--")[0].split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/),
  );
  const isAmong = (list: Set<string>) => words.some((word) => list.has(word.toLowerCase()));
  if (isAmong(BOXES)) return Infinity;
  const isPicture = node.nodeName === "FIGURE" && node.querySelector("img") && !node.querySelector("blockquote, table");
  return isAmong(LABELS) || isPicture ? MAX_CHARACTERS_IN_LABEL : 0;
}

/** What stands beside the links in "Read more: …". */
const POINTER_LABEL = /^[^\p{L}\p{N}]*(?:[\p{L} ]{1,25}[:：][^\p{L}\p{N}]*)?$/u;

/** Paragraphs and whole lists that only lead to other pages. */
export function removeLinks(article: DomNode): void {
  const besideLinks = (node: DomNode): string => {
    if (node.nodeType === NODE.text) return node.textContent;
    return node.matches("a[href]:not([href^='#'])")
      ? ""
      : node.childNodes.map((child) => (child.nodeType === NODE.comment ? "" : besideLinks(child))).join("");
  };
  const isLink = (node: DomNode) =>
    node.querySelector("a[href]") &&
    !node.textContent.trim().endsWith(".") &&
    POINTER_LABEL.test(besideLinks(node).trim());
  const links = [
    ...article.querySelectorAll("p").filter((node) => isLink(node) && !node.closest("li")),
    ...article.querySelectorAll("ul, ol").filter((list) => list.children.every(isLink)),
  ];
  for (const node of links) node.remove();
}

const MAX_WORDS_IN_SCRAP = 10;
/** Beyond this, short lines with no stop are the text itself, as in a poem. */
const MAX_SHARE_OF_SCRAPS = 0.1;

/** Without the short lines that are left above and below the text: a date, a name, a heading over nothing. */
export function withoutScraps(blocks: Block[]): Block[] {
  const isScrap = ({ kind, text }: Block) =>
    kind === "paragraph" && countWords(text) <= MAX_WORDS_IN_SCRAP && !endsAsSentence(text);
  const isHeading = ({ kind }: Block) => kind === "heading" || kind === "title";
  const first = blocks.findIndex((block) => !isHeading(block) && (!isScrap(block) || /[:：,]$/.test(block.text)));
  const last = blocks.findLastIndex((block) => !isHeading(block) && !isScrap(block));
  if (last < 0) return blocks;
  // Short lines under a colon are a list.
  const end = blocks.slice(last, -1).some(({ text }) => /[:：]$/.test(text)) ? blocks.length : last + 1;
  const kept = blocks.slice(0, end).filter((block, at) => at >= first || isHeading(block));
  const wordsIn = (some: Block[]) => some.reduce((sum, { text }) => sum + countWords(text), 0);
  return wordsIn(kept) >= (1 - MAX_SHARE_OF_SCRAPS) * wordsIn(blocks) ? kept : blocks;
}
