// What a prepared model's folder holds, and what it is made from.

import { randomUUID } from "node:crypto";
import { open, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import type { Manifest } from "../model/manifests.ts";

export const GRAPH_FILE = "model.onnx";
export const WEIGHTS_FILE = "weights.bin";
export const TOKENIZER_FILES = ["tokenizer.json", "tokenizer_config.json"] as const;
export const FAST_BPE_FILES = ["vocab.txt", "bpe.codes"] as const;
/** In order of preference. */
export const CHECKPOINT_FILES = ["model.safetensors", "pytorch_model.bin"] as const;

/** The file that the graph is written from. A model that runs its own ONNX file has none. */
export const checkpointOf = ({ files }: { files: object }) => CHECKPOINT_FILES.find((name) => name in files);

/** The exit code of a process whose weights were written to while it ran. */
export const WEIGHTS_CHANGED = 75;

// A prepared model's folder lists the checksums of its files. Damaged weights would run, and give wrong vectors.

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

const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** A path beside the target to write to and then rename. Clears away what a killed process left there. */
export async function scratchPathFor(target: string): Promise<string> {
  const folder = dirname(target);
  const prefix = `${basename(target)}.partial-`;
  for (const name of await readdir(folder)) {
    if (!name.startsWith(prefix)) continue;
    const left = await stat(join(folder, name)).catch(() => undefined);
    if (left && Date.now() - left.mtimeMs > ABANDONED_AFTER_MS)
      await rm(join(folder, name), { recursive: true, force: true });
  }
  return join(folder, prefix + randomUUID());
}
