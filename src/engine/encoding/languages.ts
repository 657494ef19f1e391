// Whether an encoder can read a text. Its vectors of a language that it cannot read mean nothing.

import type { EncoderModel } from "../../encoder/encoder.ts";
import { getOrCreate, range } from "../../lib/collections.ts";
import { detectQueryLanguage, languagesToRead } from "../../text/detect-language.ts";
import { primaryLanguage, rulesFor } from "../../text/languages/index.ts";
import { normalize } from "../../text/normalize.ts";
import type { Span } from "../../text/spans.ts";
import { scoringWords } from "../../text/words.ts";
import type { Content } from "../document.ts";

type Model = Pick<EncoderModel, "languages">;

/** A model that lists so many has a multilingual vocabulary, and reads more than it lists: MiniLM's list lacks Chinese. */
const MIN_MULTILINGUAL = 20;
const MAX_SAMPLED_SENTENCES = 30;
const MIN_WORDS_TO_TELL = 5;
/** English prose has three times this share of stop words. */
const MIN_ENGLISH_SHARE = 0.12;
/** English stop words that are as common in a language that may have no rules here. */
const AMBIGUOUS = new Set("a i s d t m in is was of on to we me no do so".split(" "));
const GLOSS = /\([^()]*\)/g;
const LATIN_NAME = /(?<![\p{L}\p{M}])(?=\p{Script=Latin})\p{Lu}[\p{L}\p{M}]*/gu;
const BEYOND_ASCII = /(?![a-z])\p{L}/u;

const detected = new WeakMap<Span[], string[]>();

/** The languages that an encoder must know to read a document. A blank one has none. */
export function languagesOf(document: Content): string[] {
  return getOrCreate(detected, document.spans, () => (document.spans.length > 0 ? languagesToRead(document) : []));
}

/** A language of the document that the model cannot read, if there is one. */
export function unreadLanguageOf(model: Model, document: Content): string | undefined {
  const known = knownLanguages(model);
  return known && languagesOf(document).find((language) => isUnread(known, language, () => sampleOf(document)));
}

function unreadLanguageOfQuery(model: Model, query: string): string | undefined {
  const known = knownLanguages(model);
  return known && [detectQueryLanguage(query)].find((language) => isUnread(known, language, () => query));
}

/** Undefined for a model that is taken to read any: a multilingual one, or one whose publisher does not say. */
function knownLanguages({ languages }: Model): string[] | undefined {
  if (languages.length >= MIN_MULTILINGUAL) return undefined;
  const codes = languages.map(codeOf);
  const isLimited = codes.length > 0 && codes.every((code) => code.length <= 3);
  return isLimited && !codes.includes("mul") ? codes : undefined;
}

/** "en" for "en-GB" and "eng". A model's card may also say "multilingual". */
function codeOf(tag: string): string {
  const code = primaryLanguage(tag);
  return /^[a-z]{3}$/.test(code) ? primaryLanguage(Intl.getCanonicalLocales(code)[0]) : code;
}

/** The detector goes by letters, so names and short texts mislead it. The other words must bear it out. */
function isUnread(known: string[], language: string, sample: () => string): boolean {
  if (known.includes(codeOf(language))) return false;
  const words = commonWords(sample());
  const [english, other] = [rulesFor("en").stopWords, rulesFor(language).stopWords];
  const foreign = words.filter((word) => BEYOND_ASCII.test(word) || (other.has(word) && !english.has(word))).length;
  if (foreign === 0 && words.length < MIN_WORDS_TO_TELL) return false;
  if (!known.includes("en")) return true;
  const native = words.filter((word) => english.has(word) && !other.has(word) && !AMBIGUOUS.has(word)).length;
  return native < 2 * foreign || native < MIN_ENGLISH_SHARE * words.length;
}

/** The words outside names and parentheses, which English text takes from any language. */
function commonWords(text: string): string[] {
  const prose = text.replace(GLOSS, " ").trim() || text;
  const count = (letters: RegExp) => prose.match(letters)?.length ?? 0;
  // A text in capitals is not one long name.
  const isInCapitals = count(/\p{Lu}/gu) > count(/\p{Ll}/gu);
  return scoringWords(isInCapitals ? prose : prose.replace(LATIN_NAME, " ")).filter((word) => !/^\d/.test(word));
}

function sampleOf({ text, spans }: Content): string {
  const count = Math.min(spans.length, MAX_SAMPLED_SENTENCES);
  const sampled = range(count).map((at) => spans[Math.floor((at * spans.length) / count)]);
  return normalize(sampled.map(({ start, end }) => text.slice(start, end)).join(" "));
}

/** The first document that the model cannot read, or else the query, in the words of a message. */
export function unreadPart(model: Model, documents: Content[], query?: string): string | undefined {
  for (const [at, document] of documents.entries()) {
    const language = unreadLanguageOf(model, document);
    if (language) return describe(documents.length > 1 ? `document ${at + 1}` : "the document", language);
  }
  const language = query && unreadLanguageOfQuery(model, query);
  return language && describe("the query", language);
}

function describe(part: string, language: string): string {
  const name = new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(primaryLanguage(language));
  return name && language !== "und" ? `${part}, which seems to be in ${name}` : `the language of ${part}`;
}
