import { memoize } from "../../lib/collections.ts";
import { hasWords } from "../words.ts";
import { type Archive, readArchive, resolvePath } from "./archive.ts";
import { ENCRYPTED, unreadable } from "./bytes.ts";
import { attributeOf, childOf, type DomNode, escapeHtml, findAll, NODE, nameOf, namesIn, parseDom } from "./dom.ts";
import type { Content } from "./extract.ts";
import { textOfMathMl } from "./math.ts";
import { blocksIn } from "./prose.ts";

const TAGS = new Map(
  Object.entries({
    p: "p",
    h: "h2",
    list: "ul",
    "list-item": "li",
    table: "table",
    "table-row": "tr",
    "table-cell": "td",
  }),
);
const SPACES = new Map(Object.entries({ s: " ", tab: " ", "line-break": "<br>" }));
const LEFT_OUT =
  namesIn(`note annotation tracked-changes hidden-text ruby-text number table-of-content alphabetical-index
  illustration-index table-index bibliography covered-table-cell forms title desc`);
/** By the name of a paragraph's style, or of one that it inherits from. */
const STYLE_TAGS: [RegExp, string][] = [
  [/^Title$/, "h1"],
  [/^Subtitle$/, "h2"],
  [/^(?:(?:Table|Figure)?Caption|Preformatted_20_Text)$/, "pre"],
];
const MAX_STYLE_ANCESTORS = 20;

interface Look {
  tag?: string;
  display?: string;
  strike?: string;
  position?: string;
}

export function readOdt(bytes: Buffer): Promise<Content> {
  return readArchive(bytes, "ODT", async (archive) => {
    const manifest = await archive.xmlIfAny("META-INF/manifest.xml");
    if (findAll(manifest, "encryption-data").length > 0) throw unreadable(ENCRYPTED);
    const content = await archive.xml("content.xml");
    const body = childOf(content, "document-content", "body", "text");
    if (!body) throw new Error("no text");
    const lookOf = stylesIn([...findAll(await archive.xmlIfAny("styles.xml"), "style"), ...findAll(content, "style")]);
    return { blocks: blocksIn(parseDom(htmlOf(body, lookOf, await equationsIn(body, archive)))) };
  });
}

function stylesIn(styles: DomNode[]): (name?: string) => Look {
  const byName = new Map(styles.map((style) => [attributeOf(style, "name"), style]));
  const inherited = (name: string | undefined, depth: number): Look => {
    if (!name || depth >= MAX_STYLE_ANCESTORS) return {};
    const properties = childOf(byName.get(name), "text-properties");
    const parent = inherited(attributeOf(byName.get(name), "parent-style-name"), depth + 1);
    return {
      tag: STYLE_TAGS.find(([pattern]) => pattern.test(name))?.[1] ?? parent.tag,
      display: attributeOf(properties, "display") ?? parent.display,
      strike: attributeOf(properties, "text-line-through-style") ?? parent.strike,
      position: attributeOf(properties, "text-position") ?? parent.position,
    };
  };
  return memoize((name?: string) => inherited(name, 0));
}

/** An equation is MathML in a part of its own. */
async function equationsIn(body: DomNode, archive: Archive): Promise<Map<DomNode, string>> {
  const equations = new Map<DomNode, string>();
  for (const object of findAll(body, "object")) {
    const part = await archive.xmlIfAny(resolvePath("", `${attributeOf(object, "href")}/content.xml`));
    const math = childOf(part ?? object, "math");
    if (math) equations.set(object, textOfMathMl(math).trim());
  }
  return equations;
}

function htmlOf(body: DomNode, lookOf: (name?: string) => Look, equations: Map<DomNode, string>): string {
  const visit = (node: DomNode, around: Look, isInText: boolean): string => {
    if (node.nodeType === NODE.text) return styled(node.textContent, around);
    const name = nameOf(node);
    if (node.nodeType !== NODE.element || LEFT_OUT.has(name)) return "";
    if (name === "section" && attributeOf(node, "display") === "none") return "";
    if (name === "frame") {
      // Other frames hold pictures and their captions.
      const object = childOf(node, "object");
      return object && isInText ? styled(equations.get(object) ?? "", around) : "";
    }
    const isParagraph = name === "p" || name === "h";
    const own = isParagraph || name === "span" ? lookOf(attributeOf(node, "style-name")) : {};
    const look = {
      display: own.display ?? around.display,
      strike: own.strike ?? around.strike,
      position: own.position ?? around.position,
    };
    const hasText = isParagraph ? hasWords(node.textContent) : isInText;
    const inner = SPACES.get(name) ?? node.childNodes.map((child) => visit(child, look, hasText)).join("");
    const tag = (isParagraph && own.tag) || TAGS.get(name);
    return tag ? `<${tag}>${inner}</${tag}>` : inner;
  };
  // Spans of one superscript are joined, as in the other formats.
  return visit(body, {}, false).replace(/<\/(su[pb])><\1>/g, "");
}

/** A position is "super", "sub" or a percentage of the type's height. */
function styled(text: string, { display, strike = "none", position = "0" }: Look): string {
  if (display === "none" || strike !== "none") return "";
  const tag = /^0(?![.\d])/.test(position) ? "" : /^(?:sub|-)/.test(position) ? "sub" : "sup";
  return tag ? `<${tag}>${escapeHtml(text)}</${tag}>` : escapeHtml(text);
}
