import fc from "fast-check";
import { describe, expect, it } from "vitest";

import { blocksOf, extract } from "./samples.ts";
import { docxOfXml, epubOf, odtOf, pptxOf } from "./write-files.mjs";

const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const term = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
const built = (name, parts) =>
  `<m:${name}>${Object.entries(parts)
    .map(([part, text]) => `<m:${part}>${term(text)}</m:${part}>`)
    .join("")}</m:${name}>`;
const shape = (runs, placeholder = "") =>
  `<p:sp><p:nvSpPr><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:txBody><a:p>${runs}</a:p></p:txBody></p:sp>`;
const slideRun = (text, attributes = "") => `<a:r><a:rPr ${attributes}/><a:t>${text}</a:t></a:r>`;
const odtStyle = (name, attributes, parent = "") =>
  `<style:style style:name="${name}" style:parent-style-name="${parent}"><style:text-properties ${attributes}/></style:style>`;
const linesAt = ({ text }, starts) => starts.map((start) => text.slice(start).split("\n")[0]);

describe("DOCX", () => {
  const styles = `<w:style w:type="character" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:type="character" w:styleId="Aside"><w:basedOn w:val="Secret"/></w:style>
    <w:style w:type="character" w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
    <w:style w:type="character" w:styleId="Power"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
    <w:style w:type="paragraph" w:styleId="Draft"><w:rPr><w:dstrike/></w:rPr></w:style>`;
  const read = async (body) => blocksOf("DOCX", await docxOfXml(body, styles));

  it.each([
    [`<m:oMath>${term("12±3")}</m:oMath>`, "12±3"],
    [`<m:oMath>${built("sSup", { e: "10", sup: "-6" })}</m:oMath>`, "10⁻⁶"],
    [`<m:oMath>${term("3")}${built("f", { num: "1", den: "2" })}</m:oMath>`, "3 1/2"],
    [`<m:oMath>${built("f", { num: "a+1", den: "2" })}${built("rad", { deg: "3", e: "8" })}</m:oMath>`, "(a+1)/2³√8"],
    [`<m:oMath>${built("d", { e: "p&lt;0.05" })}<w:del>${term("9")}</w:del></m:oMath>`, "(p<0.05)"],
    [`<m:oMath>${term("5")}<m:r><w:rPr><w:vanish/></w:rPr><m:t>0</m:t></m:r></m:oMath>`, "5"],
    [`<m:oMathPara><m:oMath>${term("x=1")}</m:oMath></m:oMathPara>`, "x=1 "],
    [run("10") + run("6", '<w:rStyle w:val="Power"/>'), "10⁶"],
    [run("9", "<w:vanish/>") + run("8", "<w:strike/>") + run("7", "<w:dstrike/>") + run("5"), "5"],
    [run("9", '<w:rStyle w:val="Aside"/>') + run("5", '<w:rStyle w:val="Aside"/><w:vanish w:val="0"/>'), "5"],
    [run("5", '<w:rStyle w:val="Loop"/><w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>'), "5"],
    [`<w:del>${run("9")}</w:del><w:moveFrom>${run("8")}</w:moveFrom><w:ins>${run("5")}</w:ins>`, "5"],
    [`<w:fldSimple w:instr="REF total">${run("5")}</w:fldSimple>`, "5"],
    [`${run("5")}<w:r><w:br w:type="page"/></w:r>${run("6")}`, "5\n6"],
  ])("reads %s", async (xml, text) => {
    expect(await read(`<w:p>${run("It is ")}${xml}${run(".")}</w:p>`)).toEqual([`It is ${text}.`]);
  });

  it("leaves out a displayed equation, and a paragraph whose style strikes it out", async () => {
    const draft = `<w:p><w:pPr><w:pStyle w:val="Draft"/></w:pPr>${run("Snow fell.")}</w:p>`;
    const displayed = `<w:p><m:oMathPara><m:oMath>${term("x=1")}</m:oMath></m:oMathPara></w:p>`;
    expect(await read(`${draft}${displayed}<w:p>${run("Rain fell.")}</w:p>`)).toEqual(["Rain fell."]);
  });
});

it("reads the body of an ODT file, without its notes, comments and changes", async () => {
  const body = `<text:tracked-changes><text:p>Snow fell.</text:p></text:tracked-changes><text:h>Weather</text:h>
    <text:p>Rain<text:s/>fell<text:note><text:p>A note.</text:p></text:note> on
      <draw:frame><draw:object xlink:href="./Object 1"/></draw:frame> days.<office:annotation>Why?</office:annotation></text:p>
    <text:section text:display="none"><text:p>Hail fell.</text:p></text:section>
    <text:list><text:list-item><text:p>Boots</text:p></text:list-item></text:list>`;
  const equation = { "Object 1/content.xml": "<math><mfrac><mn>2</mn><mn>3</mn></mfrac></math>" };
  expect(await extract("ODT", await odtOf(body, "", equation))).toMatchObject({
    text: "Weather\n\nRain fell on 2/3 days.\n\nBoots",
    headings: [0],
    items: [33],
  });
});

it("reads slides in their order, each as a page under its title", async () => {
  const slides = [
    shape(slideRun("Boots"), '<p:ph idx="1"/>') + shape(slideRun("Weather"), '<p:ph type="title"/>'),
    { shapes: shape(slideRun("Snow fell.")), attributes: 'show="0"' },
    `<p:grpSp>${shape(slideRun("Rain fell."))}</p:grpSp>${shape(slideRun("3"), '<p:ph type="sldNum"/>')}`,
  ];
  expect(await extract("PPTX", await pptxOf(slides))).toMatchObject({
    text: "Weather\n\nBoots\n\nRain fell.",
    headings: [0],
    items: [9],
    pages: [0, 16, 16],
  });
});

describe("EPUB", () => {
  it("gives each chapter a heading, from its text or else from the contents", async () => {
    const book = await extract(
      "EPUB",
      await epubOf([
        { label: "Chapter 1", body: "<h1>The pier</h1><p>It closed.</p>" },
        { label: "2. The ferry", body: '<p class="big">2</p><p class="big">THE FERRY</p><p>It sailed.</p>' },
        "<p>It came back.</p>",
      ]),
    );
    expect(book).toMatchObject({
      title: "The harbour",
      text: "The pier\n\nIt closed.\n\n2. The ferry\n\nIt sailed.\n\nIt came back.",
    });
    expect(linesAt(book, book.headings)).toEqual(["The pier", "2. The ferry"]);
  });

  it("leaves out the apparatus, and takes an encrypted font for no DRM", async () => {
    const chapters = [
      "<p>All rights are reserved.</p>",
      `<p><a id="top"/>It cost&nbsp;£4<span epub:type="pagebreak">12</span>0.<a epub:type="noteref">1</a></p>
        <aside epub:type="footnote">A note.</aside><nav><p>Contents</p></nav>`,
      { body: "<p>The answers.</p>", attributes: 'linear="no"' },
    ];
    const guide = '<reference type="copyright-page" href="text/part%203.xhtml"/>';
    const parts = { "META-INF/encryption.xml": '<encryption><CipherReference URI="OPS/font.otf"/></encryption>' };
    expect(await blocksOf("EPUB", await epubOf(chapters, { guide, parts }))).toEqual(["It cost\u00a0£40."]);
  });
});

/** For each format, a piece of text in each look, and the file of some paragraphs. */
const WRITERS = {
  HTML: {
    piece: (text, look) =>
      ({ hidden: `<i hidden>${text}</i>`, struck: `<s>${text}</s>`, raised: `<sup>${text}</sup>` })[look] ?? text,
    file: (paragraphs) => `<p>${paragraphs.join("<p>")}`,
  },
  MARKDOWN: { piece: (text, look) => WRITERS.HTML.piece(text, look), file: (paragraphs) => paragraphs.join("\n\n") },
  EPUB: {
    piece: (text, look) => `<span class="${look}">${text}</span>`,
    file: (paragraphs) =>
      epubOf(paragraphs, {
        css: ".hidden{display:none} .struck{text-decoration:line-through} .raised{vertical-align:super}",
      }),
  },
  DOCX: {
    piece: (text, look) =>
      run(text, { hidden: "<w:vanish/>", struck: "<w:dstrike/>", raised: '<w:vertAlign w:val="superscript"/>' }[look]),
    file: (paragraphs) => docxOfXml(`<w:p>${paragraphs.join("</w:p><w:p>")}</w:p>`),
  },
  ODT: {
    piece: (text, look) => `<text:span text:style-name="${look}">${text}</text:span>`,
    file: (paragraphs) =>
      odtOf(
        `<text:p>${paragraphs.join("</text:p><text:p>")}</text:p>`,
        odtStyle("secret", 'text:display="none"') +
          odtStyle("hidden", "", "secret") +
          odtStyle("struck", 'style:text-line-through-style="solid"') +
          odtStyle("raised", 'style:text-position="33% 58%"'),
      ),
  },
  PPTX: {
    piece: (text, look) =>
      look === "hidden" ? "" : slideRun(text, { struck: 'strike="dblStrike"', raised: 'baseline="30000"' }[look]),
    file: (paragraphs) => pptxOf(paragraphs.map((runs) => shape(runs))),
  },
};

it.each(Object.keys(WRITERS))("%s gives what a reader sees of any mix of looks", async (format) => {
  const piece = fc.oneof(
    fc.record({
      text: fc.constantFrom("10", " a&b", " 1<2", " é雨😀"),
      look: fc.constantFrom("plain", "hidden", "struck"),
    }),
    fc.constant({ text: "-6", look: "raised" }),
  );
  const paragraph = fc.array(piece).map((pieces) => [{ text: "Rain", look: "plain" }, ...pieces]);
  const { piece: write, file } = WRITERS[format];
  const escaped = (text) => text.replace("&", "&amp;").replace("<", "&lt;");
  const check = async (paragraphs) => {
    const written = paragraphs.map((pieces) => pieces.map(({ text, look }) => write(escaped(text), look)).join(""));
    const seen = paragraphs.map((pieces) =>
      pieces.map(({ text, look }) => ({ plain: text, raised: "⁻⁶" })[look]).join(""),
    );
    expect(await blocksOf(format, await file(written))).toEqual(seen);
  };
  await fc.assert(fc.asyncProperty(fc.array(paragraph, { minLength: 1, maxLength: 3 }), check), {
    numRuns: 25,
  });
});
