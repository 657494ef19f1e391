import { constants, inflateSync } from "node:zlib";
import { getDocumentProxy } from "unpdf";
import { AnnotationMode } from "unpdf/pdfjs";
import { memoize } from "../../../lib/collections.ts";
import { GistqlError } from "../../../lib/errors.ts";
import { packageFile } from "../../../lib/package-file.ts";
import { hasWords } from "../../words.ts";
import { unreadable } from "../bytes.ts";
import type { Content } from "../extract.ts";
import { MAX_PAGES, MAX_UNPACKED_BYTES, unpacksTooLarge } from "../formats.ts";
import { inReadingOrder } from "./columns.ts";
import { withoutDisplays } from "./displays.ts";
import { type Box, type Drawing, drawingOf } from "./drawing.ts";
import { createUnnumberer, withoutFurniture, withoutNotes } from "./furniture.ts";
import { type Line, linesOf, measureBody, runsOf } from "./lines.ts";
import { paragraphsOf } from "./paragraphs.ts";
import { visibleItems } from "./visible.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type PdfPage = Awaited<ReturnType<Pdf["getPage"]>>;

export interface Page {
  lines: Line[];
  pictures: Box[];
}

const OPTIONS = {
  // pdf.js warns on the console unless told not to.
  verbosity: 0,
  // In pixels. Enough for the letters of a bitmap font, and no picture is unpacked.
  maxImageSize: 256 * 256,
  cMapUrl: `${packageFile("dist/cmaps")}/`,
  // unpdf would name the fonts of pdfjs-dist where that is installed, and a checkout would differ from the package.
  standardFontDataUrl: undefined,
};
/** pdf.js holds all of a page's operators at once, at up to 70 times their unpacked size. */
const MAX_REPLAYED_STREAM_BYTES = 8 * 2 ** 20;
/** On one page. A newspaper's has a tenth as many. */
const MAX_REPLAYED_CHARACTERS = 400_000;
const MONOSPACED_NAME = /mono(?!type)|nimbusmon|courier|consol|menlo|typewriter|(?:cm|sf|ec|tx)[is]?tt/i;
// Node 20 lacks it, and without it pdf.js silently ends a page's operators at the first font.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length: number) {
      return this.slice(0, length);
    },
  });
}

/** What pdf.js gives for a glyph that its font does not map to a character. */
const NO_LETTER = /[\p{Cc}\p{Co}\ufffd]/gu;
const MIN_LEGIBLE_SHARE = 0.8;

export async function readPdf(bytes: Buffer): Promise<Content> {
  const largestStream = checkStreams(bytes);
  const pages = await pagesOf(bytes, largestStream <= MAX_REPLAYED_STREAM_BYTES).catch((error) => {
    if (error instanceof GistqlError) throw error;
    throw unreadable(
      error.name === "PasswordException"
        ? "is encrypted; save a copy without the password"
        : "is damaged, or is not a PDF",
    );
  });
  return contentOf(pages);
}

export function contentOf(pages: Page[]): Content {
  const drawn = pages.map(({ lines }) => lines);
  const body = measureBody(drawn);
  const ordered = withoutFurniture(drawn, body).map(inReadingOrder);
  const lines = ordered.flat();
  if (!lines.some(({ text }) => hasWords(text))) {
    throw unreadable("has no text, so it is probably a scan; run it through OCR first");
  }
  const text = lines.map((line) => line.text).join("");
  if (text.replace(NO_LETTER, "").length < MIN_LEGIBLE_SHARE * text.length) {
    throw unreadable("has fonts that do not say which letters they draw; run it through OCR first");
  }
  const prose = withoutDisplays(ordered, (page) => pages[page - 1].pictures, body);
  // A file that is all table or all code has nothing better to give.
  const read = prose.some(({ text }) => hasWords(text)) ? prose : lines;
  return { blocks: paragraphsOf(withoutNotes(read, body), body), pageCount: pages.length };
}

async function pagesOf(bytes: Buffer, replays: boolean): Promise<Page[]> {
  // pdf.js refuses a Buffer.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), OPTIONS);
  try {
    if (pdf.numPages > MAX_PAGES) {
      throw new GistqlError("LIMIT_EXCEEDED", `has ${pdf.numPages} pages, and the limit is ${MAX_PAGES}`);
    }
    const layers = await pdf.getOptionalContentConfig();
    const unnumbered = createUnnumberer();
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items, styles } = await page.getTextContent();
      const texts = items.filter((item) => "str" in item);
      const characters = texts.reduce((sum, { str }) => sum + str.length, 0);
      const drawing =
        replays && characters > 0 && characters <= MAX_REPLAYED_CHARACTERS
          ? await replay(page, layers)
          : { glyphs: [], shapes: [] };
      const faceOf = memoize((name: string) => ({
        isMonospaced: styles[name]?.fontFamily === "monospace" || MONOSPACED_NAME.test(fontOf(page, name)?.name ?? ""),
        isBitmap: Boolean(fontOf(page, name)?.isType3Font),
      }));
      const runs = unnumbered(runsOf(visibleItems(texts, drawing), faceOf));
      const pictures = drawing.shapes.filter(({ isPicture }) => isPicture).map(({ box }) => box);
      pages.push({ lines: linesOf(runs, number), pictures });
      page.cleanup();
    }
    return pages;
  } finally {
    await pdf.destroy();
  }
}

async function replay(page: PdfPage, layers: Awaited<ReturnType<Pdf["getOptionalContentConfig"]>>): Promise<Drawing> {
  return drawingOf(await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE }), page.view, {
    fontOf: (name) => fontOf(page, name),
    showsLayer: (group) => layers.isVisible(group),
  });
}

function fontOf({ commonObjs }: PdfPage, name: string) {
  return commonObjs.has(name) ? commonObjs.get(name) : undefined;
}

const MAX_DICTIONARY_LENGTH = 1000;
const MAX_LAYERS = 4;

/**
 * pdf.js has no limit on what a stream unpacks to, so the deflated ones are measured first. Pictures and attachments
 * are passed over, since reading text never unpacks them. Other filters, and encrypted streams, meet the limits on time
 * and memory. Returns the size of the largest that is no font.
 */
function checkStreams(bytes: Buffer): number {
  let left = MAX_UNPACKED_BYTES;
  let largest = 0;
  for (let at = bytes.indexOf("stream"); at >= 0; ) {
    const end = bytes.indexOf("endstream", at);
    if (end < 0) break;
    const before = bytes.toString("latin1", Math.max(0, at - MAX_DICTIONARY_LENGTH), at);
    const dictionary = before.slice(before.lastIndexOf("obj") + 1);
    const isUnread = /\/Subtype\s*\/Image|\/EmbeddedFile/.test(dictionary);
    const isFont = /\/(?:Length1|Type1C|CIDFontType0C|OpenType)/.test(dictionary);
    let data = isUnread ? undefined : bytes.subarray(bytes.indexOf("\n", at) + 1, end);
    for (let layer = 0; data && layer < MAX_LAYERS; layer++) {
      if (!isFont) largest = Math.max(largest, data.length);
      data = inflated(data, left);
      left -= data?.length ?? 0;
    }
    at = bytes.indexOf("stream", end + "endstream".length);
  }
  return largest;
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
