// A prepared model's folder lists the checksums of its files. Damaged weights would run, and give wrong vectors.
import { open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { crc32 } from "node:zlib";
import { checkpointOf, GRAPH_FILE, WEIGHTS_FILE } from "./graph-files.ts";
import type { Manifest } from "./manifests.ts";
import { scratchPathFor } from "./scratch.ts";

const CHECKSUMS_FILE = "checksums.txt";

/** A line for each file, or undefined if one cannot be read. CRC-32 is enough for accidents, and as fast as reading. */
export async function computeChecksums(folder: string, manifest: Manifest): Promise<string | undefined> {
  const names = Object.keys(manifest.files).flatMap((name) =>
    name === checkpointOf(manifest) ? [GRAPH_FILE, WEIGHTS_FILE] : basename(name),
  );
  let lines = "";
  try {
    for (const name of names.sort()) lines += `${await checksumOf(join(folder, name))} ${name}\n`;
  } catch (error) {
    // Any other failure, such as a lack of permission or of file handles, says nothing about the files.
    if (["ENOENT", "EIO"].includes(codeOf(error))) return undefined;
    throw error;
  }
  return lines;
}

/** The checksum and the size. One buffer is used again, which a stream would not do. */
async function checksumOf(path: string): Promise<string> {
  const file = await open(path);
  const buffer = Buffer.allocUnsafe(2 ** 20);
  try {
    for (let checksum = 0, bytes = 0; ; ) {
      const { bytesRead } = await file.read(buffer);
      if (bytesRead === 0) return `${checksum} ${bytes}`;
      checksum = crc32(buffer.subarray(0, bytesRead), checksum);
      bytes += bytesRead;
    }
  } finally {
    await file.close();
  }
}

export async function matchesChecksums(folder: string, manifest: Manifest): Promise<boolean> {
  const expected = await readChecksums(folder);
  return expected !== undefined && expected === (await computeChecksums(folder, manifest));
}

/** Undefined for a folder that version 0.1.0 wrote. */
export function readChecksums(folder: string): Promise<string | undefined> {
  return readFile(join(folder, CHECKSUMS_FILE), "utf8").catch((error) => {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  });
}

export async function writeChecksums(folder: string, checksums: string): Promise<void> {
  const path = join(folder, CHECKSUMS_FILE);
  const partial = await scratchPathFor(path);
  try {
    await writeFile(partial, checksums, { flush: true });
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

const codeOf = (error: unknown) => String((error as NodeJS.ErrnoException).code);
