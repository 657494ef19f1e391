// The zip archive of an office file or a book.
import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { finished } from "node:stream/promises";
import JSZip from "jszip";
import { GistqlError, messageOf } from "../../lib/errors.ts";
import { decodeText, ENCRYPTED, unreadable } from "./bytes.ts";
import { attributeOf, type DomDocument, findAll, parseXml } from "./dom.ts";
import type { Content } from "./extract.ts";
import { type Format, MAX_UNPACKED_BYTES, unpacksTooLarge } from "./formats.ts";

/** Whatever goes wrong with the archive or its parts is damage, unless the reader names another cause. */
export async function readArchive(
  bytes: Buffer,
  format: Format,
  read: (archive: Archive) => Promise<Content>,
): Promise<Content> {
  try {
    return await read(new Archive(await JSZip.loadAsync(bytes)));
  } catch (error) {
    if (error instanceof GistqlError) throw error;
    if (messageOf(error).startsWith("Encrypted zip")) throw unreadable(ENCRYPTED);
    throw unreadable(`is damaged, or is not ${/^[EO]/.test(format) ? "an" : "a"} ${format} file`);
  }
}

export class Archive {
  readonly #zip: JSZip;
  #unpacked = 0;

  constructor(zip: JSZip) {
    this.#zip = zip;
  }

  get paths(): string[] {
    return Object.keys(this.#zip.files);
  }

  has(path: string): boolean {
    return this.#zip.file(path) !== null;
  }

  /** Counts what comes out, since the sizes that an archive states can be false. */
  async bytes(path: string): Promise<Buffer> {
    const entry = this.#zip.file(path);
    if (!entry) throw new Error(`${path} is missing`);
    const chunks: Buffer[] = [];
    const stream = entry.nodeStream().on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      this.#unpacked += chunk.length;
      if (this.#unpacked > MAX_UNPACKED_BYTES) stream.pause().emit("error", unpacksTooLarge());
    });
    await finished(stream);
    return Buffer.concat(chunks);
  }

  async text(path: string): Promise<string> {
    return decodeText(await this.bytes(path), null, { fatal: false });
  }

  async xml(path: string): Promise<DomDocument> {
    return parseXml(await this.text(path));
  }

  async xmlIfAny(path?: string): Promise<DomDocument | undefined> {
    return path && this.has(path) ? this.xml(path) : undefined;
  }

  /** The parts that a part of an Office file refers to. The empty path stands for the file itself. */
  async relationships(part: string): Promise<{ id?: string; type: string; path: string }[]> {
    const list = await this.xmlIfAny(posix.join(posix.dirname(part), "_rels", `${posix.basename(part)}.rels`));
    return findAll(list, "Relationship").map((node) => ({
      id: attributeOf(node, "Id"),
      type: posix.basename(attributeOf(node, "Type") ?? ""),
      path: resolvePath(part, attributeOf(node, "Target")),
    }));
  }

  async related(part: string, type: string): Promise<string | undefined> {
    return (await this.relationships(part)).find((other) => other.type === type)?.path;
  }
}

/** The path of the part that a link in another part leads to. */
export function resolvePath(from: string, link = ""): string {
  return posix.resolve("/", posix.dirname(from), unescapeUrl(link.split("#")[0])).slice(1);
}
