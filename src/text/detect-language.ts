import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { lazy, range } from "../lib/collections.ts";
import { primaryLanguage } from "./languages/index.ts";
import { normalize } from "./normalize.ts";
import { countWords } from "./words.ts";

// eld reads only the first few hundred bytes that it is given, and a text often opens with a byline or a menu.
const SAMPLE_LENGTH = 300;
const MAX_SAMPLES = 9;
const MAX_LENGTH_TO_NORMALIZE = 200_000;
/** Less of another language is a quotation or a page's menu. */
const MIN_SHARE_OF_MIX = 0.2;

const MIN_WORDS_TO_TELL = 5;
const BEYOND_ASCII = /(?![a-zA-Z])\p{L}/u;
/** Common English words that are not also common in another language, as "is", "in" and "was" are. */
const ENGLISH_WORD =
  / (?:[Tt]h(?:e|at|is|ey|eir|ere)|and|with|from|[sS]he|his|its|you|said|were|which|would|who|been)(?= )/g;
const MIN_ENGLISH_WORDS = 3;
const BEYOND_LATIN = /[\u0370-\u1fff\u3000-\ufdff]/;

// Its tables take longer to load than an article takes to summarize, and plain English does without them.
const eld = lazy(() => {
  const path = fileURLToPath(import.meta.resolve("eld/extrasmall"));
  return (createRequire(import.meta.url)(path) as typeof import("eld/extrasmall")).eld;
});

/** The ISO 639-1 code of most of the text, or "und". A plain ASCII text too short to tell counts as English. */
export function detectLanguage(text: string): string {
  // Sampling follows normalization, so that line ends and Unicode form cannot change the answer.
  const clean = normalize(text);
  const samples = samplesOf(clean);
  if (2 * samples.filter(isPlainlyEnglish).length > samples.length) return "en";
  if (clean.length <= 2 * SAMPLE_LENGTH) return languageOf(clean);
  const languageAt = (point: number) => languageOf(sampleAt(clean, point));
  // Two of three decide, so the third is seldom needed.
  const [middle, before] = [0.5, 0.25].map(languageAt);
  return before === middle || before === languageAt(0.75) ? before : middle;
}

/** The detector is sure that "password reset" is Italian, so a few plain ASCII words count as English. */
export function detectQueryLanguage(query: string): string {
  return countWords(query) < MIN_WORDS_TO_TELL && !BEYOND_ASCII.test(query) ? "en" : detectLanguage(query);
}

/** The languages that an encoder must know to read a document. A mostly English one may have a second. */
export function languagesToRead({ text, language }: { text: string; language: string }): string[] {
  if (primaryLanguage(language) !== "en") return [language];
  // This runs on the server's own thread, which a book must not hold up.
  const samples = text.length > MAX_LENGTH_TO_NORMALIZE ? samplesOf(text).map(normalize) : samplesOf(normalize(text));
  const isEnough = ({ length }: string[]) => length >= MIN_SHARE_OF_MIX * samples.length;
  const doubtful = samples.filter((sample) => sample.search(ENGLISH_WORD) < 0 || BEYOND_LATIN.test(sample));
  if (samples.length === 1 || !isEnough(doubtful)) return [language];
  const found = doubtful
    .map((sample) => eld().detect(sample))
    .flatMap((result) => (result.isReliable() ? result.language : []));
  const second = found.find((code) => code !== "en" && isEnough(found.filter((other) => other === code)));
  return second ? [language, second] : [language];
}

/** Evenly spread, and together the whole of a short text. */
function samplesOf(text: string): string[] {
  const count = Math.min(MAX_SAMPLES, Math.round(text.length / SAMPLE_LENGTH));
  return count <= 1 ? [text] : range(count).map((at) => sampleAt(text, at / (count - 1)));
}

function sampleAt(text: string, point: number): string {
  const start = Math.floor(point * (text.length - SAMPLE_LENGTH));
  return text.slice(start, start + SAMPLE_LENGTH);
}

function isPlainlyEnglish(sample: string): boolean {
  return (sample.match(ENGLISH_WORD)?.length ?? 0) >= MIN_ENGLISH_WORDS && !BEYOND_LATIN.test(sample);
}

function languageOf(sample: string): string {
  const result = eld().detect(sample);
  if (result.isReliable()) return result.language;
  return BEYOND_ASCII.test(sample) ? result.language || "und" : "en";
}
