import { lazy } from "../../lib/collections.ts";
import { GistqlError } from "../../lib/errors.ts";
import { primaryLanguage } from "../../text/languages/index.ts";
import { english } from "./en.ts";
import type { Phrases } from "./phrases.ts";
import { vietnamese } from "./vi.ts";

/** A language's phrases, with its way of writing shares and lists. */
export interface Voice extends Phrases {
  percent(share: number): string;
  list(items: string[]): string;
  /** In quotation marks, joined by "and" or by "or". */
  quoted(phrases: { text: string }[]): string;
  either(phrases: { text: string }[]): string;
}

/** A voice that can name one cluster's sentences, by their index in it. */
export interface Narrator {
  voice: Voice;
  nameOf(index: number): string;
  textOf(index: number): string;
  /** From 1. */
  documentOf(index: number): number;
}

const OPENING = /^(?:\P{M}\p{M}*){1,40}/u;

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

/** A sentence's name and its first words, which are cut at a space where the script has any. */
export function quoteOf(index: number, { nameOf, textOf }: Narrator): string {
  const text = textOf(index);
  const opening = OPENING.exec(text)?.[0] ?? "";
  return `${nameOf(index)} (“${opening === text ? text : `${opening.replace(/(?<=\S)[\s,;:]+\S*$/, "")}…`}”)`;
}

function createVoice(locale: string, phrases: Phrases): Voice {
  const lists = new Intl.ListFormat(locale);
  const choices = new Intl.ListFormat(locale, { type: "disjunction" });
  const inMarks = (quotes: { text: string }[]) => quotes.map(({ text }) => `“${text}”`);
  return {
    ...phrases,
    percent: new Intl.NumberFormat(locale, { style: "percent" }).format,
    list: (items) => lists.format(items),
    quoted: (quotes) => lists.format(inMarks(quotes)),
    either: (quotes) => choices.format(inMarks(quotes)),
  };
}
