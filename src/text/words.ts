import { lazy } from "../lib/collections.ts";
import { hasUnspacedScript } from "./scripts.ts";

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
// Patterns without Unicode classes are faster, and most English sentences need none.
const BEYOND_ASCII = /[^ -~\u2010-\u2027]/;
const ASCII_WORD = /[a-z0-9]+/g;
/** Soft hyphens, and the stretching stroke and short vowels that Arabic writes only now and then. */
const OPTIONAL_MARKS = /[\u00ad\u0640\u064b-\u0652]/g;
const FULL_WIDTH = /[\uff10-\uff9f]+/g;
const ODD_SPACING = /[^\S ]| {2}|^ | $|^$/;
// Intl.Segmenter is linear only up to about a thousand characters.
const SEGMENTER_CHUNK = /.{1,500}/gsu;

const segmenter = lazy(() => new Intl.Segmenter("und", { granularity: "word" }));

/** The words of a normalized text, for scoring: runs of letters, marks and digits, in lower case. */
export function scoringWords(text: string): string[] {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  const plain = text.replace(OPTIONAL_MARKS, "").toLowerCase();
  if (!hasUnspacedScript(text)) return plain.match(WORD) ?? [];
  return (plain.replace(FULL_WIDTH, (run) => run.normalize("NFKC")).match(WORD) ?? []).flatMap(segment);
}

/** Words as an editor counts them, for budgets: whatever stands between spaces, so "don't" and "1.250,5" are one each. */
export function countWords(text: string): number {
  if (hasUnspacedScript(text)) return (text.match(/\S+/g) ?? []).flatMap(segment).length;
  if (ODD_SPACING.test(text)) return text.match(/\S+/g)?.length ?? 0;
  let count = 1;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) === 0x20) count++;
  return count;
}

export function hasWords(text: string): boolean {
  return /[a-z\d]/i.test(text) || /[\p{L}\p{N}]/u.test(text);
}

function segment(run: string): string[] {
  if (!hasUnspacedScript(run)) return [run];
  const segments = (run.match(SEGMENTER_CHUNK) ?? []).flatMap((chunk) => [...segmenter().segment(chunk)]);
  return segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}
