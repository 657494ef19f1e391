import { constants, inflateSync } from "node:zlib";
import { MOST_UNPACKED_BYTES, unpacksTooLarge } from "../limits.ts";

const LONGEST_DICTIONARY = 1000;
const MOST_LAYERS = 4;

/**
 * pdf.js has no limit on what a stream unpacks to, so the deflated ones are measured first. Pictures and attachments
 * are passed over, since reading text never unpacks them. Other filters, and encrypted streams, meet the limits on time
 * and memory.
 */
export function checkStreams(bytes: Buffer): void {
  let left = MOST_UNPACKED_BYTES;
  for (let at = bytes.indexOf("stream"); at >= 0; ) {
    const end = bytes.indexOf("endstream", at);
    if (end < 0) return;
    const before = bytes.toString("latin1", Math.max(0, at - LONGEST_DICTIONARY), at);
    const isUnread = /\/Subtype\s*\/Image|\/EmbeddedFile/.test(before.slice(before.lastIndexOf("obj") + 1));
    let data = isUnread ? undefined : bytes.subarray(bytes.indexOf("\n", at) + 1, end);
    for (let layer = 0; data && layer < MOST_LAYERS; layer++) {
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
