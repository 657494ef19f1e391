import type { SummaryRow } from "../store/catalog.ts";
import type { MethodName } from "../summarize/methods/index.ts";
import type { Note } from "../summarize/selection.ts";
import { type Document, Sentence } from "./document.ts";

export interface StoredSentence {
  documentId: string;
  index: number;
  text: string;
}

export interface SummaryContent {
  text: string;
  method: MethodName;
  encoder?: string;
  sentences: StoredSentence[];
  /** Those of the picks' lists, which `text` quotes too. Absent in a summary from version 0.1.0, which quotes none. */
  leadIns?: StoredSentence[];
  notes: Note[];
}

export type StoredSummary = SummaryContent & Omit<SummaryRow, "content">;

export function storedSummaryOf({ content, ...row }: SummaryRow): StoredSummary {
  return { ...row, ...(JSON.parse(content) as SummaryContent) };
}

/** The pick in its document as that is now, if it still stands at the same place. */
export function sentenceIn(document: Document | undefined, { index, text }: StoredSentence): Sentence | undefined {
  const sentence = document?.spans[index] && new Sentence(document, index);
  return sentence?.text === text ? sentence : undefined;
}
