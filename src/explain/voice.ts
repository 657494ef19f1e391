import { lazy } from "../collections.ts";
import { GistqlError } from "../errors.ts";
import { primaryLanguage } from "../text/languages/index.ts";
import { english } from "./phrases/english.ts";
import type { Phrases } from "./phrases/phrases.ts";
import { vietnamese } from "./phrases/vietnamese.ts";

/** A language's phrases, with its way of writing numbers and lists. */
export interface Voice extends Phrases {
  number(value: number): string;
  percent(share: number): string;
  list(items: string[]): string;
  quoted(phrases: { text: string }[]): string;
}

/** A voice that can name one cluster's sentences, by their index in it. */
export interface Narrator {
  voice: Voice;
  nameOf(index: number): string;
  textOf(index: number): string;
  /** From 1. */
  documentOf(index: number): number;
}

const VOICES = new Map([
  ["en", lazy(() => createVoice("en", english))],
  ["vi", lazy(() => createVoice("vi", vietnamese))],
]);

export function voiceFor(language: string): Voice {
  const voice = VOICES.get(primaryLanguage(language));
  if (voice) return voice();
  const known = [...VOICES.keys()].join(" or ");
  throw new GistqlError("BAD_USER_INPUT", `expected ${known}, but got ${JSON.stringify(language)}`, "language");
}

function createVoice(locale: string, phrases: Phrases): Voice {
  const lists = new Intl.ListFormat(locale);
  return {
    ...phrases,
    number: new Intl.NumberFormat(locale, { maximumSignificantDigits: 3 }).format,
    percent: new Intl.NumberFormat(locale, { style: "percent" }).format,
    list: (items) => lists.format(items),
    quoted: (quotes) => lists.format(quotes.map(({ text }) => `“${text}”`)),
  };
}
