import JSZip from "jszip";
import mammoth from "mammoth";
import { memoize, range } from "../../lib/collections.ts";
import { hasWords } from "../words.ts";
import { type Archive, readArchive } from "./archive.ts";
import {
  attributeOf,
  childOf,
  type DomDocument,
  type DomNode,
  findAll,
  nameOf,
  namesIn,
  parseDom,
  replaceNode,
} from "./dom.ts";
import type { Content } from "./extract.ts";
import { textOfOmml } from "./math.ts";
import { blocksIn } from "./prose.ts";

const LEFT_OUT = ["caption", "Table Caption", "Image Caption", ...range(9).map((level) => `toc ${level + 1}`)];
const OPTIONS = {
  styleMap: [
    "p[style-name='Title'] => h1:fresh",
    "p[style-name='Subtitle'] => h2:fresh",
    "p[style-name='Heading 1'] => h2:fresh",
    "p.Heading1 => h2:fresh",
    "p[style-name^='List'] => ul > li:fresh",
    "p[style-name='Preformatted Text'] => pre:fresh",
    "p[style-name='Source Code'] => pre:fresh",
    "br[type='page'] => br",
    "br[type='column'] => br",
    ...LEFT_OUT.map((style) => `p[style-name='${style}'] => !`),
  ],
  includeEmbeddedStyleMap: false,
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};

export function readDocx(bytes: Buffer): Promise<Content> {
  return readArchive(bytes, "DOCX", async (archive) => {
    const { value } = await mammoth.convertToHtml({ buffer: await simplified(archive) }, OPTIONS);
    const page = parseDom(value);
    for (const note of page.querySelectorAll("li[id^=footnote-], li[id^=endnote-]")) note.remove();
    return { blocks: blocksIn(page) };
  });
}

/** The file without its pictures, and with a body that mammoth reads as Word shows it. */
async function simplified(archive: Archive): Promise<Buffer> {
  const main = (await archive.related("", "officeDocument")) ?? "word/document.xml";
  const body = await archive.xml(main);
  simplify(body, stylesIn(await archive.xmlIfAny((await archive.related(main, "styles")) ?? "word/styles.xml")));
  const copy = new JSZip().file(main, Buffer.from(String(body)));
  for (const path of archive.paths) {
    if (path !== main && /\.(?:xml|rels)$/i.test(path)) copy.file(path, await archive.bytes(path));
  }
  return copy.generateAsync({ type: "nodebuffer" });
}

/** The properties of a run that bear on what is read. */
type Look = Partial<Record<(typeof PROPERTIES)[number], string>>;

const UNSEEN = ["vanish", "strike", "dstrike"] as const;
const PROPERTIES = [...UNSEEN, "vertAlign"] as const;
const MAX_STYLE_ANCESTORS = 20;

function lookOf(owner?: DomNode): Look {
  const set = owner?.children.filter((child) => nameOf(child) === "rPr").flatMap(({ children }) => children) ?? [];
  const known = set.filter((node) => PROPERTIES.some((name) => name === nameOf(node)));
  return Object.fromEntries(known.map((node) => [nameOf(node), attributeOf(node, "val") ?? "on"]));
}

function stylesIn(part?: DomDocument): (id?: string) => Look {
  const byId = new Map(findAll(part, "style").map((style) => [attributeOf(style, "styleId") ?? "", style]));
  const own = memoize((id: string) => ({
    look: lookOf(byId.get(id)),
    parent: attributeOf(childOf(byId.get(id), "basedOn"), "val"),
  }));
  const inherited = (id: string | undefined, depth: number): Look =>
    id && depth < MAX_STYLE_ANCESTORS ? { ...inherited(own(id).parent, depth + 1), ...own(id).look } : {};
  return memoize((id?: string) => inherited(id, 0));
}

/** mammoth passes over these with their text. */
const WRAPPERS = namesIn("fldSimple dir bdo");

/** mammoth quotes hidden and doubly struck text, knows nothing of what styles say, and drops equations. */
function simplify(document: DomDocument, styleOf: (id?: string) => Look): void {
  const prefix = document.children[0].nodeName.replace(/\w+$/, "");
  const create = (name: string, child?: DomNode | string) => {
    const element = document.createElement(prefix + name);
    if (child) element.append(child);
    return element;
  };
  const settleRun = (run: DomNode, paragraphLook: Look) => {
    const own = lookOf(run);
    const look = { ...paragraphLook, ...styleOf(attributeOf(childOf(run, "rPr", "rStyle"), "val")), ...own };
    if (UNSEEN.some((name) => !/^(?:0|off|false)$/.test(look[name] ?? "0"))) {
      // The marks of a field have to stay in pairs.
      for (const child of run.children) if (nameOf(child) !== "fldChar") child.remove();
    } else if (look.vertAlign && !own.vertAlign) {
      const alignment = create("vertAlign");
      alignment.setAttribute(`${prefix}val`, look.vertAlign);
      childOf(run, "rPr")?.remove();
      run.children[0]?.before(create("rPr", alignment));
    }
  };
  const visit = (node: DomNode, paragraph: { look: Look; hasText: boolean }) => {
    const name = nameOf(node);
    if (name === "p") {
      const look = styleOf(attributeOf(childOf(node, "pPr", "pStyle"), "val"));
      paragraph = {
        look,
        hasText: findAll(node, "t").some((text) => text.nodeName === `${prefix}t` && hasWords(text.textContent)),
      };
    }
    if (name === "r") settleRun(node, paragraph.look);
    for (const child of node.children) visit(child, paragraph);
    // An equation with no text around it is displayed, and is left out as code is.
    if (name === "oMath") replaceNode(node, paragraph.hasText ? [create("r", create("t", textOfOmml(node)))] : []);
    else if (name === "oMathPara")
      replaceNode(node, [create("r", create("tab")), ...node.children, create("r", create("tab"))]);
    else if (WRAPPERS.has(name)) replaceNode(node, node.children);
    else if (name === "ruby") replaceNode(node, childOf(node, "rubyBase")?.children ?? []);
    else if (name === "cr") replaceNode(node, [create("br")]);
  };
  visit(document.children[0], { look: {}, hasText: false });
}
