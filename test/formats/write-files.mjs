// The least that makes a PDF, an office file or a book.
import { deflateSync } from "node:zlib";
import JSZip from "jszip";

const LAYER = "<< /Type /OCG /Name (Draft) >>";
const PICTURE = `<< /Subtype /Image /Width 400 /Height 400 /BitsPerComponent 1 /ColorSpace /DeviceGray /Length 20000 >>\nstream\n${"U".repeat(20_000)}\nendstream`;

/**
 * Each page is its content stream, or a list of operators and of `{ text, x, y, size, font, state }`. In `text`, \x01 is
 * the ligature fi. Operators can name the font /Courier, the /Picture, the states /Clear and /Tint, and the layer /Off.
 */
export function pdfOf(pages) {
  const encoding = "<< /BaseEncoding /WinAnsiEncoding /Differences [1 /fi] >>";
  const [layer, picture] = [4, 5].map((number) => `${number + 2 * pages.length} 0 R`);
  const resources = `/Font << /F 3 0 R /Courier << /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >> >>
    /XObject << /Picture ${picture} >> /ExtGState << /Clear << /ca 0 >> /Tint << /ca 0.3 >> >> /Properties << /Off ${layer} >>`;
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [${layer}] /D << /OFF [${layer}] >> >> >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}] >>`,
    `<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding ${encoding} >>`,
    ...pages.flatMap((page, at) => {
      const stream = deflateSync(Array.isArray(page) ? Buffer.from(page.map(draw).join("\n"), "latin1") : page);
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << ${resources} >> /Contents ${5 + 2 * at} 0 R >>`,
        `<< /Filter /FlateDecode /Length ${stream.length} >>\nstream\n${stream.toString("latin1")}\nendstream`,
      ];
    }),
    LAYER,
    PICTURE,
  ];
  let [file, table] = ["%PDF-1.4\n", `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}

function draw(part) {
  if (typeof part === "string") return part;
  const { text, x = 72, y, size = 10, font = "F", state } = part;
  const shown = `BT /${font} ${size} Tf ${x} ${y} Td (${text.replace(/[\\()]/g, "\\$&")}) Tj ET`;
  return state ? `q ${state} ${shown} Q` : shown;
}

/** Lines of text, one below the other. */
export const column = (texts, { y = 700, ...style } = {}) =>
  texts.map((text, at) => ({ text, y: y - 12 * at, ...style }));

export const wrap = (text, width) => text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, "g"));

/** Each paragraph is its text, or `{ text, style }`. */
export function docxOf(paragraphs) {
  const body = paragraphs.map((paragraph) => {
    const { text = paragraph, style } = paragraph;
    const properties = style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : "";
    return `<w:p>${properties}<w:r><w:t>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</w:t></w:r></w:p>`;
  });
  return docxOfXml(body.join(""));
}

export function zipOf(parts) {
  const zip = new JSZip();
  for (const [path, contents] of Object.entries(parts)) zip.file(path, contents);
  return zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}

const OOXML = "http://schemas.openxmlformats.org";

export function docxOfXml(body, styles = "") {
  const namespaces = `xmlns:w="${OOXML}/wordprocessingml/2006/main" xmlns:m="${OOXML}/officeDocument/2006/math"`;
  return zipOf({
    "word/document.xml": `<w:document ${namespaces}><w:body>${body}</w:body></w:document>`,
    "word/styles.xml": `<w:styles ${namespaces}>${styles}</w:styles>`,
  });
}

export function odtOf(body, styles = "", parts = {}) {
  return zipOf({
    "content.xml": `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles>
      <office:body><office:text>${body}</office:text></office:body></office:document-content>`,
    ...parts,
  });
}

/** Each slide is its shapes, or `{ shapes, attributes }`. The parts are numbered against the order of the slides. */
export function pptxOf(slides) {
  const path = (at) => `slides/slide${slides.length - at}.xml`;
  const list = (entry) => slides.map((_, at) => entry(at)).join("");
  const parts = slides.map((slide, at) => {
    const { shapes = slide, attributes = "" } = slide;
    return [`ppt/${path(at)}`, `<p:sld ${attributes}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`];
  });
  return zipOf({
    "ppt/presentation.xml": `<p:presentation><p:sldIdLst>${list((at) => `<p:sldId id="9" r:id="r${at}"/>`)}</p:sldIdLst></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": `<Relationships>${list((at) => `<Relationship Id="r${at}" Target="${path(at)}"/>`)}</Relationships>`,
    ...Object.fromEntries(parts),
  });
}

/** An EPUB 2 book. Each chapter is its body, or `{ body, label, attributes }`. Its files are numbered against the spine. */
export function epubOf(chapters, { css = "", guide = "", parts = {} } = {}) {
  const link = (at) => `text/part%20${chapters.length - at}.xhtml`;
  const list = (entry) => chapters.map(entry).join("");
  const head = '<head><title/><link rel="stylesheet" href="../book.css"/></head>';
  const pages = chapters.map((chapter, at) => [
    `OPS/${decodeURI(link(at))}`,
    `<html>${head}<body>${chapter.body ?? chapter}</body></html>`,
  ]);
  return zipOf({
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
    "OPS/book.opf": `<package><metadata><dc:title>The harbour</dc:title></metadata>
      <manifest><item id="toc" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
      ${list((_, at) => `<item id="c${at}" href="${link(at)}" media-type="application/xhtml+xml"/>`)}</manifest>
      <spine>${list(({ attributes = "" }, at) => `<itemref idref="c${at}" ${attributes}/>`)}</spine>
      <guide>${guide}</guide></package>`,
    "OPS/toc.ncx": `<ncx><navMap>${list(({ label }, at) =>
      label ? `<navPoint><navLabel><text>${label}</text></navLabel><content src="${link(at)}#top"/></navPoint>` : "",
    )}</navMap></ncx>`,
    "OPS/book.css": css,
    ...Object.fromEntries(pages),
    ...parts,
  });
}
