import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { GistqlError } from "../errors.ts";
import type { DocumentInput } from "./input.ts";

type Keyable = Pick<DocumentInput, "key" | "cluster" | "title" | "text">;

export function keyOf({ key, cluster = null, title = null, text }: Keyable): string {
  return (
    key ??
    createHash("sha256")
      .update(JSON.stringify([cluster, title, text]))
      .digest("hex")
  );
}

/** The cluster of a document that was given none. */
export function ownClusterKey(documentKey: string): string {
  return `document:${documentKey}`;
}

/** The same document twice is one document. Two different ones under one key would lose the first. */
export function refuseKeyClashes(documents: Keyable[], nameOf: (at: number) => string): void {
  const places = new Map<string, number>();
  documents.forEach((document, at) => {
    const key = keyOf(document);
    const earlier = places.get(key);
    if (earlier !== undefined && !isDeepStrictEqual(document, documents[earlier])) {
      const remedy = document.key ? "give each its own" : "it defaults to a hash of the text, so give each its own";
      throw new GistqlError(
        "BAD_USER_INPUT",
        `clashes with ${nameOf(earlier)}: the documents differ, but share a key; ${remedy}`,
        nameOf(at),
      );
    }
    places.set(key, at);
  });
}
