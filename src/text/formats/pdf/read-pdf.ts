import { constants, inflateSync } from "node:zlib";
import { getDocumentProxy } from "unpdf";
import { GistqlError } from "../../../lib/errors.ts";
import { hasWords } from "../../words.ts";
import { unreadable } from "../bytes.ts";
import type { Content } from "../extract.ts";
import { MAX_PAGES, MAX_UNPACKED_BYTES, unpacksTooLarge } from "../formats.ts";
import { withoutFurniture } from "./furniture.ts";
import { inReadingOrder, type Line, linesOf, measureBody } from "./lines.ts";
import { paragraphsOf } from "./paragraphs.ts";

/** What pdf.js gives for a glyph that its font does not map to a character. */
const NO_LETTER = /[\p{Cc}\p{Co}\ufffd]/gu;
const MIN_LEGIBLE_SHARE = 0.8;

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
  if (text.replace(NO_LETTER, "").length < MIN_LEGIBLE_SHARE * text.length) {
    throw unreadable("has fonts that do not say which letters they draw; run it through OCR first");
  }
  return { blocks: paragraphsOf(lines, body), pageCount: pages.length };
}

async function pagesOf(bytes: Buffer): Promise<Line[][]> {
  // pdf.js refuses a Buffer, and warns on the console unless told not to.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > MAX_PAGES) {
      throw new GistqlError("LIMIT_EXCEEDED", `has ${pdf.numPages} pages, and the limit is ${MAX_PAGES}`);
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

const MAX_DICTIONARY_LENGTH = 1000;
const MAX_LAYERS = 4;

/**
 * pdf.js has no limit on what a stream unpacks to, so the deflated ones are measured first. Pictures and attachments
 * are passed over, since reading text never unpacks them. Other filters, and encrypted streams, meet the limits on time
 * and memory.
 */
function checkStreams(bytes: Buffer): void {
  let left = MAX_UNPACKED_BYTES;
  for (let at = bytes.indexOf("stream"); at >= 0; ) {
    const end = bytes.indexOf("endstream", at);
    if (end < 0) return;
    const before = bytes.toString("latin1", Math.max(0, at - MAX_DICTIONARY_LENGTH), at);
    const isUnread = /\/Subtype\s*\/Image|\/EmbeddedFile/.test(before.slice(before.lastIndexOf("obj") + 1));
    let data = isUnread ? undefined : bytes.subarray(bytes.indexOf("\n", at) + 1, end);
    for (let layer = 0; data && layer < MAX_LAYERS; layer++) {
      data = inflated(data, left);
      left -= data?.length ?? 0;
    }
    at = bytes.indexOf("stream", end + "endstream".length);
  }
}

function inflated(data: Buffer, limit: number): Buffer | undefined {
  const isDeflated = data.length > 2 && data[0] % 16 === 8 && data.readUInt16BE(0) % 31 === 0;
  if (!isDeflated) return undefined;
  try {
    return inflateSync(data, { maxOutputLength: limit + 1, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    if (error instanceof RangeError) throw unpacksTooLarge();
    return undefined;
  }
}
