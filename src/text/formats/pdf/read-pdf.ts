import { getDocumentProxy } from "unpdf";
import { GistqlError } from "../../../errors.ts";
import { hasWords } from "../../words.ts";
import { unreadable } from "../bytes.ts";
import type { Content } from "../extract.ts";
import { MOST_PAGES } from "../limits.ts";
import { inReadingOrder } from "./columns.ts";
import { withoutFurniture } from "./furniture.ts";
import { type Line, linesOf, measureBody } from "./lines.ts";
import { paragraphsOf } from "./paragraphs.ts";
import { checkStreams } from "./streams.ts";

/** What pdf.js gives for a glyph that its font does not map to a character. */
const NO_LETTER = /[\p{Cc}\p{Co}\ufffd]/gu;
const LEAST_LEGIBLE_SHARE = 0.8;

export async function readPdf(bytes: Buffer): Promise<Content> {
  checkStreams(bytes);
  const pages = await pagesOf(bytes).catch((error) => {
    if (error instanceof GistqlError) throw error;
    throw unreadable(
      error.name === "PasswordException"
        ? "is encrypted; save a copy without the password"
        : "is damaged, or is not a PDF",
    );
  });
  const body = measureBody(pages);
  const lines = withoutFurniture(pages, body).flatMap(inReadingOrder);
  if (!lines.some(({ text }) => hasWords(text))) {
    throw unreadable("has no text, so it is probably a scan; run it through OCR first");
  }
  const text = lines.map((line) => line.text).join("");
  if (text.replace(NO_LETTER, "").length < LEAST_LEGIBLE_SHARE * text.length) {
    throw unreadable("has fonts that do not say which letters they draw; run it through OCR first");
  }
  return { blocks: paragraphsOf(lines, body), pageCount: pages.length };
}

async function pagesOf(bytes: Buffer): Promise<Line[][]> {
  // pdf.js refuses a Buffer, and warns on the console unless told not to.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > MOST_PAGES) {
      throw new GistqlError("LIMIT_EXCEEDED", `has ${pdf.numPages} pages, and the limit is ${MOST_PAGES}`);
    }
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      pages.push(
        linesOf(
          items.filter((item) => "str" in item),
          number,
        ),
      );
      page.cleanup();
    }
    return pages;
  } finally {
    await pdf.destroy();
  }
}
