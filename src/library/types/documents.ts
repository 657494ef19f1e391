import type { Document, Structure } from "../../engine/results.ts";
import type { Format } from "../../text/formats/formats.ts";
import type { OffsetUnit } from "../../text/spans.ts";

export type { Format, OffsetUnit };

export interface DocumentInput {
  /** Plain text, Markdown or HTML, with at least one word. Give exactly one of `text` and `base64`. */
  text?: string | null;
  /** A file's bytes, in any format. `readDocument` makes it from a path. */
  base64?: string | null;
  /** Of `base64` that holds text, such as windows-1252. UTF-8 when absent. */
  charset?: string | null;
  /** PLAIN when absent. */
  format?: Format | null;
  /** For plain text that was once extracted from a file: its document's, so that headings and pages are kept. */
  structure?: Structure | null;
  /** Steers the coverage methods, and is never picked. Defaults to a title above the text, or the file's own. */
  title?: string | null;
  /** BCP 47. Detected when absent. */
  language?: string | null;
  /** Kept for citing. It is never fetched. */
  url?: string | null;
  /** A string is in ISO 8601, with a zone. Defaults to the time when it was first stored. */
  publishedAt?: Date | string | null;
  /** Any JSON value. */
  metadata?: unknown;
  /** Your own name for the document, unique in its corpus. */
  key?: string | null;
  /** Stored documents that share this are one cluster. A document without it is a cluster of its own. */
  cluster?: string | null;
}

export interface StoredDocument extends Document {
  id: string;
  key: string;
  publishedAt: Date;
  /** The corpus's name, and the cluster's key. Null if a deletion came while the document was being read. */
  corpus: string | null;
  cluster: string | null;
}

/** A stored document, by its id or by its key in a corpus. */
export type DocumentName = { id: string } | { corpus: string; key: string };

export type DocumentChoice = { ids: string[] } | { keys: string[] } | { publishedBefore: Date | string };

export interface SentenceDetails {
  /** The unit of `start` and `end`. The default, UTF16, is how JavaScript indexes strings. */
  offsets?: OffsetUnit;
  /** Adds each sentence's vector: by the encoder named, or else by the one that would summarize the document. */
  embedding?: boolean | { encoder: string };
}
