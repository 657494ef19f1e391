import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { getOrCreate, lazy } from "../../lib/collections.ts";
import { packageFile } from "../../lib/package-file.ts";
import { rules as english } from "./en.ts";
import { defineRules, type LanguageRules } from "./rules.ts";

const FOLDER = packageFile("dist/text/languages");

// English titles and notices turn up in most languages, whereas its common words would mislead.
const { titles, numberLabels, abbreviations, partNames, credits, notices, asideHeading, appendixHeading } = english;
const OTHER = defineRules({
  titles,
  numberLabels,
  abbreviations,
  partNames,
  credits,
  notices,
  asideHeading,
  appendixHeading,
});

const loaded = new Map([["en", english]]);

/** Each file here that is named for a language's code holds its rules. */
export const languagesWithRules = lazy(() =>
  readdirSync(FOLDER).flatMap((name) => /^([a-z]{2,3})\.js$/.exec(name)?.[1] ?? []),
);

/** A language's file is read when it is first needed. */
export function rulesFor(language: string): LanguageRules {
  const known = loaded.get(language);
  if (known) return known;
  const code = primaryLanguage(language);
  if (!languagesWithRules().includes(code)) return OTHER;
  return getOrCreate(loaded, code, () => createRequire(import.meta.url)(`${FOLDER}/${code}.js`).rules);
}

const spoken = new Map<LanguageRules, LanguageRules>();

/** The same for talk, which has more words that say nothing, and no captions, datelines or notices. */
export function spokenRulesFor(language: string): LanguageRules {
  const rules = rulesFor(language);
  return getOrCreate(spoken, rules, () => ({
    ...rules,
    stopWords: new Set([...rules.stopWords, ...rules.speech.stopWords]),
    personal: new Set([...rules.personal, ...rules.speech.stopWords]),
    credits: [],
    notices: [],
  }));
}

/** "en" for "en-GB". */
export function primaryLanguage(tag: string): string {
  return tag.split("-")[0].toLowerCase();
}
