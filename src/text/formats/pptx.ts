import { GistqlError } from "../../lib/errors.ts";
import { readArchive } from "./archive.ts";
import { attributeOf, childOf, type DomNode, escapeHtml, findAll, nameOf, parseDom } from "./dom.ts";
import type { Block, Content } from "./extract.ts";
import { MAX_PAGES } from "./formats.ts";
import { textOfOmml } from "./math.ts";
import { blocksIn } from "./prose.ts";

/** By the type of a shape's placeholder. One with no type is the body, whose paragraphs have bullets. */
const TAGS = new Map(Object.entries({ ctrTitle: "h1", title: "h2", subTitle: "p", body: "li", obj: "li" }));
const isTrue = (value?: string) => value === "1" || value === "true";

/** Each slide is a page, and its title a heading. */
export function readPptx(bytes: Buffer): Promise<Content> {
  return readArchive(bytes, "PPTX", async (archive) => {
    const main = (await archive.related("", "officeDocument")) ?? "ppt/presentation.xml";
    const paths = new Map((await archive.relationships(main)).map(({ id, path }) => [id, path]));
    const slides = childOf(await archive.xml(main), "presentation", "sldIdLst")?.children ?? [];
    if (slides.length > MAX_PAGES) {
      throw new GistqlError("LIMIT_EXCEEDED", `has ${slides.length} slides, and the limit is ${MAX_PAGES}`);
    }
    const blocks: Block[] = [];
    let pageStarts: number[] = [];
    for (const { attributes } of slides) {
      const id = attributes.find(({ name }) => name.endsWith(":id"))?.value;
      const slide = childOf(await archive.xml(paths.get(id) ?? ""), "sld");
      pageStarts.push(0);
      if (!isTrue(attributeOf(slide, "show") ?? "1")) continue;
      for (const block of blocksIn(parseDom(htmlOfSlide(childOf(slide, "cSld", "spTree"))))) {
        blocks.push({ ...block, pageStarts });
        pageStarts = [];
      }
    }
    return { blocks, pageCount: slides.length };
  });
}

/** Shapes stand in the order in which they were drawn, so the title may be anywhere. */
function htmlOfSlide(tree?: DomNode): string {
  const shapes = tree ? shapesIn(tree) : [];
  const isTitle = (html: string) => Number(html.startsWith("<h"));
  return shapes.sort((a, b) => isTitle(b) - isTitle(a)).join("");
}

function shapesIn(node: DomNode): string[] {
  const [name, [facts]] = [nameOf(node), node.children];
  if (isTrue(attributeOf(childOf(facts, "cNvPr"), "hidden"))) return [];
  // A shape with an equation comes with a picture of itself to fall back on.
  if (name === "AlternateContent") return facts ? shapesIn(facts) : [];
  if (name === "tbl") {
    const cellsOf = (row: DomNode) => findAll(row, "tc").map((cell) => `<td>${htmlOfText(cell, "p")}`);
    return [
      `<table>${findAll(node, "tr")
        .map((row) => `<tr>${cellsOf(row).join("")}`)
        .join("")}</table>`,
    ];
  }
  if (name !== "sp") return node.children.flatMap(shapesIn);
  const placeholder = childOf(facts, "nvPr", "ph");
  // The other placeholders are the date, the footer and the slide's number.
  const tag = placeholder ? TAGS.get(attributeOf(placeholder, "type") ?? "body") : "p";
  return tag ? [htmlOfText(node, tag)] : [];
}

function htmlOfText(owner: DomNode, usualTag: string): string {
  const paragraphs = findAll(childOf(owner, "txBody"), "p").map((paragraph) => {
    const has = (name: string) => childOf(paragraph, "pPr", name) !== undefined;
    const tag = usualTag.startsWith("h")
      ? usualTag
      : has("buNone")
        ? "p"
        : has("buChar") || has("buAutoNum")
          ? "li"
          : usualTag;
    return `<${tag}>${paragraph.children.map(htmlOfRun).join("")}</${tag}>`;
  });
  return paragraphs.join("");
}

function htmlOfRun(run: DomNode): string {
  if (nameOf(run) === "br") return "<br>";
  if (nameOf(run) === "m") return escapeHtml(run.children.map(textOfOmml).join(""));
  const properties = childOf(run, "rPr");
  if ((attributeOf(properties, "strike") ?? "noStrike") !== "noStrike") return "";
  const text = escapeHtml(childOf(run, "t")?.textContent ?? "");
  const baseline = Number.parseFloat(attributeOf(properties, "baseline") ?? "0");
  return baseline > 0 ? `<sup>${text}</sup>` : baseline < 0 ? `<sub>${text}</sub>` : text;
}
