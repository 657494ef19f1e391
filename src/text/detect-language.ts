import { eld } from "eld/extrasmall";
import { normalize } from "./normalize.ts";

// eld reads only the first few hundred bytes that it is given, and a text often opens with a byline or a menu.
const SAMPLE_LENGTH = 300;
const SAMPLE_POINTS = [0.5, 0.25, 0.75];

/** The text's ISO 639-1 code, or "und". A plain ASCII text too short to tell counts as English. */
export function detectLanguage(text: string): string {
  // Sampling follows normalization, so that line ends and Unicode form cannot change the answer.
  const clean = normalize(text);
  const samples = clean.length <= 2 * SAMPLE_LENGTH ? [clean] : SAMPLE_POINTS.map((point) => sampleAt(clean, point));
  const [middle, before, after] = samples.map(languageOf);
  return before !== undefined && before === after ? before : middle;
}

function sampleAt(text: string, point: number): string {
  const start = Math.floor(point * (text.length - SAMPLE_LENGTH));
  return text.slice(start, start + SAMPLE_LENGTH);
}

function languageOf(sample: string): string {
  const result = eld.detect(sample);
  if (result.isReliable()) return result.language;
  return /(?![a-zA-Z])\p{L}/u.test(sample) ? result.language || "und" : "en";
}
