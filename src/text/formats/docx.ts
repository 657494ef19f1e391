import { finished } from "node:stream/promises";
import JSZip from "jszip";
import mammoth from "mammoth";
import { range } from "../../lib/collections.ts";
import { GistqlError } from "../../lib/errors.ts";
import { unreadable } from "./bytes.ts";
import { blocksIn, parseDom } from "./dom.ts";
import type { Content } from "./extract.ts";
import { MAX_UNPACKED_BYTES, unpacksTooLarge } from "./formats.ts";

const LEFT_OUT = ["caption", ...range(9).map((level) => `toc ${level + 1}`)];
const OPTIONS = {
  styleMap: [
    "p[style-name='Title'] => h1:fresh",
    "p[style-name='Subtitle'] => h2:fresh",
    "p[style-name='Heading 1'] => h2:fresh",
    "p.Heading1 => h2:fresh",
    "p[style-name^='List'] => ul > li:fresh",
    "p[style-name='Preformatted Text'] => pre:fresh",
    "p[style-name='Source Code'] => pre:fresh",
    ...LEFT_OUT.map((style) => `p[style-name='${style}'] => !`),
  ],
  includeEmbeddedStyleMap: false,
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};

export async function readDocx(buffer: Buffer): Promise<Content> {
  const page = parseDom(await htmlOf(buffer));
  for (const note of page.querySelectorAll("li[id^=footnote-], li[id^=endnote-]")) note.remove();
  return { blocks: blocksIn(page) };
}

async function htmlOf(buffer: Buffer): Promise<string> {
  try {
    await checkUnpackedSize(await JSZip.loadAsync(buffer));
    return (await mammoth.convertToHtml({ buffer }, OPTIONS)).value;
  } catch (error) {
    throw error instanceof GistqlError ? error : unreadable("is damaged, or is not a DOCX file");
  }
}

/** Counts what comes out, since the sizes that an archive states can be false. */
async function checkUnpackedSize(archive: JSZip): Promise<void> {
  let bytes = 0;
  for (const entry of Object.values(archive.files).filter(({ dir }) => !dir)) {
    const stream = entry.nodeStream().on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_UNPACKED_BYTES) stream.pause().emit("error", unpacksTooLarge());
    });
    await finished(stream);
  }
}
