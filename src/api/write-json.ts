import type { ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";

/** JSON.stringify takes a millisecond or two over so many values. */
const SMALL_VALUES = 5000;
const CHARACTERS_TO_A_VALUE = 50;
const CHUNK_CHARACTERS = 2 ** 18;

/** Sends a large value as the client reads it, with other requests served in between. */
export async function writeJson(response: ServerResponse, value: unknown): Promise<void> {
  await pipeline(async function* () {
    let chunk = "";
    for (const piece of piecesOf(value)) {
      chunk += piece;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = "";
      await setImmediate();
    }
    yield `${chunk}\n`;
  }, response);
}

export function isSmall(value: unknown): boolean {
  return roomAfter(value, SMALL_VALUES) > 0;
}

function roomAfter(value: unknown, room: number): number {
  if (typeof value === "string") return room - 1 - value.length / CHARACTERS_TO_A_VALUE;
  let left = room - 1;
  if (typeof value !== "object" || value === null) return left;
  for (const inner of Array.isArray(value) ? value : Object.values(value)) {
    left = roomAfter(inner, left);
    if (left <= 0) break;
  }
  return left;
}

function* piecesOf(value: unknown): Generator<string> {
  if (typeof value === "string" && value.length > CHUNK_CHARACTERS) {
    // A surrogate pair that is cut in two becomes two escapes, which read as the pair again.
    yield '"';
    for (let at = 0; at < value.length; at += CHUNK_CHARACTERS) {
      yield JSON.stringify(value.slice(at, at + CHUNK_CHARACTERS)).slice(1, -1);
    }
    yield '"';
  } else if (typeof value !== "object" || isSmall(value)) {
    yield JSON.stringify(value);
  } else {
    const isList = Array.isArray(value);
    const entries = isList
      ? value.entries()
      : Object.entries(value as object).filter(([, inner]) => inner !== undefined);
    let comma = "";
    yield isList ? "[" : "{";
    for (const [key, inner] of entries) {
      yield isList ? comma : `${comma}${JSON.stringify(key)}:`;
      yield* piecesOf(inner);
      comma = ",";
    }
    yield isList ? "]" : "}";
  }
}
