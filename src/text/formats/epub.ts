import { getOrCreate, unique } from "../../lib/collections.ts";
import { scoringWords } from "../words.ts";
import { type Archive, readArchive, resolvePath } from "./archive.ts";
import { unreadable } from "./bytes.ts";
import { attributeOf, childOf, type DomDocument, type DomNode, findAll, fromXhtml, parseDom } from "./dom.ts";
import { type Block, blockOf, type Content, unwrapped } from "./extract.ts";
import { blocksIn } from "./prose.ts";
import { render, type Styles, stylesOf } from "./rendering.ts";

/** The parts of a book that are not its text, as `epub:type`, `role` and the guide of EPUB 2 name them. */
const APPARATUS =
  /(?:^|\s)(?:doc-)?(?:cover|(?:half)?title-?page|copyright-page|imprint|colophon|toc|landmarks|lo[it]|index|page-?list|pagebreak|noteref|(?:foot|end|rear)notes?)(?:\s|$)/;
/** The last three are Project Gutenberg's licence and page numbers. */
const FURNITURE = "nav, #pg-header, #pg-footer, .pagenum";
/** A chapter may open with its number, above its name. */
const MAX_BLOCKS_IN_OPENING = 2;

/** The chapters in the order of the spine, each under a heading. */
export function readEpub(bytes: Buffer): Promise<Content> {
  return readArchive(bytes, "EPUB", async (archive) => {
    const [root] = findAll(await archive.xml("META-INF/container.xml"), "rootfile");
    const path = resolvePath("", attributeOf(root, "full-path"));
    const book = childOf(await archive.xml(path), "package");
    const items = findAll(book, "item").map((item) => ({
      id: attributeOf(item, "id"),
      path: resolvePath(path, attributeOf(item, "href")),
      type: attributeOf(item, "media-type") ?? "",
      isContents: /\bnav\b/.test(attributeOf(item, "properties") ?? ""),
    }));
    const byId = new Map(items.map((item) => [item.id, item]));
    const spine = findAll(book, "itemref")
      .filter((entry) => attributeOf(entry, "linear") !== "no")
      .flatMap((entry) => byId.get(attributeOf(entry, "idref")) ?? [])
      .filter(({ type, isContents }) => type.includes("html") && !isContents);
    const chapters = unique(spine.map((item) => item.path));
    await checkNoDrm(archive, chapters);

    const contents = items.find(({ isContents }) => isContents) ?? items.find(({ type }) => type.includes("dtbncx"));
    const labels = await labelsIn(archive, contents?.path);
    const apparatus = apparatusIn(book, path);
    const readPage = pageReader(archive);
    const texts: Block[][] = [];
    for (const chapter of chapters) {
      if (!apparatus.has(chapter)) texts.push(underHeading(blocksIn(await readPage(chapter)), labels.get(chapter)));
    }
    return { blocks: texts.flat(), title: findAll(book, "title")[0]?.textContent.trim() };
  });
}

/** Books without DRM also list their fonts as encrypted. */
async function checkNoDrm(archive: Archive, chapters: string[]): Promise<void> {
  const references = findAll(await archive.xmlIfAny("META-INF/encryption.xml"), "CipherReference");
  const encrypted = new Set(references.map((reference) => resolvePath("", attributeOf(reference, "URI"))));
  if (chapters.some((chapter) => encrypted.has(chapter))) {
    throw unreadable("is protected by DRM, so its text cannot be read; get a copy without DRM");
  }
}

/** A reference to a place within a file does not speak for the whole file. */
function apparatusIn(book: DomNode | undefined, path: string): Set<string> {
  const references = findAll(childOf(book, "guide"), "reference").filter(
    (reference) =>
      APPARATUS.test(attributeOf(reference, "type") ?? "") && !attributeOf(reference, "href")?.includes("#"),
  );
  return new Set(references.map((reference) => resolvePath(path, attributeOf(reference, "href"))));
}

/** The first name that the table of contents gives each file. */
async function labelsIn(archive: Archive, path = ""): Promise<Map<string, string>> {
  const labels = new Map<string, string>();
  const add = (link?: string, label = "") => getOrCreate(labels, resolvePath(path, link), () => unwrapped(label));
  const addPoints = (parent?: DomNode) => {
    for (const point of findAll(parent, "navPoint")) {
      add(attributeOf(childOf(point, "content"), "src"), childOf(point, "navLabel")?.textContent);
      addPoints(point);
    }
  };
  const contents = await archive.xmlIfAny(path);
  addPoints(contents);
  const list = findAll(contents, "nav").find((nav) => /\btoc\b/.test(attributeOf(nav, "type") ?? "toc"));
  for (const link of findAll(list, "a")) add(attributeOf(link, "href"), link.textContent);
  return labels;
}

/** Chapters share their style sheets, which are parsed once for each set of them. */
function pageReader(archive: Archive): (path: string) => Promise<DomDocument> {
  const known = new Map<string, Styles>();
  return async (path) => {
    const page = parseDom(fromXhtml(await archive.text(path)));
    const links = page
      .querySelectorAll("link[rel=stylesheet]")
      .map((link) => resolvePath(path, attributeOf(link, "href")));
    const key = links.join("\n");
    if (!known.has(key)) {
      const linked = await Promise.all(
        unique(links)
          .filter((link) => archive.has(link))
          .map((link) => archive.text(link)),
      );
      known.set(key, stylesOf(page, linked));
    }
    for (const node of page.querySelectorAll("*")) {
      if (APPARATUS.test(`${node.getAttribute("epub:type")} ${node.getAttribute("role")}`)) node.remove();
    }
    for (const node of page.querySelectorAll(FURNITURE)) node.remove();
    return render(page, known.get(key));
  };
}

/** Many books set a chapter's name as a styled paragraph or a picture, and only the table of contents tells. */
function underHeading(found: Block[], label = ""): Block[] {
  const blocks = found.map((block): Block => (block.kind === "title" ? { ...block, kind: "heading" } : block));
  if (blocks.length === 0 || blocks.slice(0, MAX_BLOCKS_IN_OPENING).some(({ kind }) => kind === "heading"))
    return blocks;
  const spelling = (text: string) => ` ${scoringWords(text).join(" ")} `;
  const name = spelling(label);
  const opensText = blocks.findIndex(({ text }, at) => at >= MAX_BLOCKS_IN_OPENING || !name.includes(spelling(text)));
  return [...blockOf("heading", label), ...(opensText < 0 ? [] : blocks.slice(opensText))];
}
