import type { LanguageRules } from "./languages/rules.ts";
import type { Span } from "./spans.ts";
import { scoringWords } from "./words.ts";

/** A stretch of a text, with the places of its first and last word among `scoringWords`. */
export interface Phrase extends Span {
  first: number;
  last: number;
}

const WRITTEN_RUN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad]*/gu;

const WITHIN_TOKEN = /^[-‑'’.,/:&]$/;
const CURRENCY = /\p{Sc}/u;
/** A longer phrase is passed over, since part of one would mislead. */
const LONGEST = { words: 12, characters: 60 };

/** A sentence's noun phrases, as far as stop words, punctuation and the language's rules show them. */
export function findPhrases(text: string, rules: LanguageRules): Phrase[] {
  const words = scoringWords(text);
  const tokens = tokensOf(text);
  const touches = (at: number) =>
    at > 0 && at < tokens.length && /^ ?$/.test(text.slice(tokens[at - 1].end, tokens[at].start));
  const breaks = rules.phraseBreaks ?? rules.stopWords;
  const written = (at: number) => text.slice(tokens[at].start, tokens[at].end);
  const isInside = ({ first, last }: Phrase, at: number) => {
    if (words.slice(first, last + 1).every((word) => breaks.has(word))) return false;
    const word = written(at).toLowerCase();
    if (/^[\p{Lu}\p{N}\p{Sc}]/u.test(written(at))) return at > 0 || !rules.breaksPhrase(word);
    return !rules.breaksPhrase(
      word,
      touches(at) ? written(at - 1) : undefined,
      touches(at + 1) ? written(at + 1) : undefined,
    );
  };
  /** "Of", and the article after it. */
  const isLink = ({ first }: Phrase) =>
    rules.phraseLinks.has(words[first]) || (rules.phraseLinks.has(words[first - 1]) && breaks.has(words[first]));

  const phrases: Phrase[] = [];
  let reach = -1;
  tokens.forEach((token, at) => {
    const open = reach === at - 1 && touches(at) ? phrases.at(-1) : undefined;
    if (isInside(token, at)) {
      if (open) Object.assign(open, { end: token.end, last: token.last });
      else phrases.push({ ...token });
      reach = at;
    } else if (open && isLink(token)) reach = at;
  });
  return phrases.filter(
    ({ start, end, first, last }) => last - first < LONGEST.words && end - start <= LONGEST.characters,
  );
}

/** What stands between spaces, such as "£1,200" or "well-known", or one word of a script without spaces. */
function tokensOf(text: string): Phrase[] {
  const tokens: Phrase[] = [];
  for (const [at, { start, end }] of locateWords(text).entries()) {
    const last = tokens.at(-1);
    const tail = Number(text[end] === "%");
    if (last && WITHIN_TOKEN.test(text.slice(last.end, start))) Object.assign(last, { end: end + tail, last: at });
    else
      tokens.push({
        start: start - Number(CURRENCY.test(text[start - 1] ?? "")),
        end: end + tail,
        first: at,
        last: at,
      });
  }
  return tokens;
}

/** Where each of `scoringWords` stands in a text. */
export function locateWords(text: string): Span[] {
  return Array.from(text.matchAll(WRITTEN_RUN)).flatMap(({ 0: run, index }) => {
    const words = scoringWords(run);
    const whole = { start: index, end: index + run.length };
    // A run of a script without spaces has several words. Folding may change their lengths, and then each is all of it.
    if (words.join("").length !== run.length) return words.map(() => whole);
    let end = index;
    return words.map(({ length }) => {
      end += length;
      return { start: end - length, end };
    });
  });
}
