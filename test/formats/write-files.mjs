// The least that makes a PDF or a DOCX file.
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
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  return new JSZip()
    .file("word/document.xml", `<w:document xmlns:w="${namespace}"><w:body>${body.join("")}</w:body></w:document>`)
    .generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}
