import type { LanguageRules } from "./languages/rules.ts";
import { STOPLESS } from "./scripts.ts";
import type { Stop } from "./stop.ts";

const ENDS_STOPLESS = new RegExp(`[${STOPLESS}]$`);
const LIST_NUMBER = /^(?:[#*+•-]+ )?(?:\d{1,3}(?:\.\d{1,2})*|[a-zA-Z]|[IVX]{1,4})$/;
/** "Chapter 3", with nothing before it. */
const PART_NUMBER = /^(?:#+ )?(\p{L}+) (?:\d{1,3}(?:\.\d{1,2})*|[A-Z]|[IVX]{1,4})$/u;
const LABEL_NUMBER = /^ \(?(?:\d|[IVXL]{2,}\b|[A-Z]{1,3}-?\d)/;
const DOTTED_ACRONYM = /^(?:\p{L}{1,2}\.)+\p{L}$/u;
/** "l'art. 5" */
const ELIDED_ARTICLE = /^[a-z]{0,3}l['’]/;
const ORDINAL = /^(?:\d{1,3}|[IVX]{1,5})$/;
const DOMAIN_ENDING = /^(?:com|org|net|edu|gov|info|io|co|uk|vn|js|txt|pdf)$/i;
/** Shorter words before a stop and a small letter are more often abbreviations that no list holds. */
const LEAST_PLAIN_WORD = 5;

/** Whether a dot before a space ends its sentence, or only an abbreviation or a number. */
export function isFullStop(stop: Stop, next: string, lowerCaseFollows: boolean, rules: LanguageRules): boolean {
  // Thai has dots only in abbreviations.
  if (LIST_NUMBER.test(stop.before) || ENDS_STOPLESS.test(stop.before)) return false;
  if (rules.partNames.has(PART_NUMBER.exec(stop.before)?.[1].toLowerCase() ?? "")) return false;
  // "1.955. 000" is one number with a stray space.
  if (/\d\.\d{3}$/.test(stop.before) && /^ \d{3}\b/.test(stop.after)) return false;
  const written = lastWord(stop.before);
  const word = written.toLowerCase();
  // "5 ms." and "a rep." are not titles, and neither is the initial in "Malcolm V."
  const casedAsTitle =
    !/^\p{Ll}/u.test(written) || stop.sentenceOpensInLowerCase || /^(?:v|vs|cf|viz|.*\..*)$/.test(word);
  const isInitial = /^\p{Lu}$/u.test(written);
  if (isTitle(isInitial ? written : word, rules) && casedAsTitle && !stop.closers) return false;
  if (rules.numberLabels.has(word.replace(ELIDED_ARTICLE, "")) && LABEL_NUMBER.test(stop.after)) return false;
  const isOrdinal = rules.hasDottedOrdinals && ORDINAL.test(written);
  if (isInitial || isOrdinal || DOTTED_ACRONYM.test(word) || rules.abbreviations.has(word)) {
    const quoteCloses = /["”’']/.test(stop.closers);
    return quoteCloses || opensSentence(stop.after, rules);
  }
  if (!lowerCaseFollows || stop.sentenceOpensInLowerCase) return true;
  return (
    word.length >= LEAST_PLAIN_WORD ||
    (word.length > 2 && written === word && !rules.numberLabels.has(word) && rules.openers.has(next))
  );
}

/** "The vote passed.Members cheered", as scraped pages have it; but not an address, a file name or code. */
export function lacksOnlyItsSpace({ marks, before, after }: Stop, rules: LanguageRules): boolean {
  const left = before.slice(before.lastIndexOf(" ") + 1);
  const right = /^["“]?(\p{Lu}\p{Ll}+|[AI])(?:['’-]\p{L}+)?[,:;.!?]?(?: |$)/u.exec(after)?.[1];
  if (right === undefined || marks.length > 1 || DOMAIN_ENDING.test(right) || /[/@\\=_]|\D\./.test(left)) return false;
  const word = lastWord(left).toLowerCase();
  if (isTitle(word, rules) || rules.abbreviations.has(word)) return false;
  return /^\p{Ll}{2,}$/u.test(left)
    ? right.length > 1 || opensSentence(after, rules)
    : word.length > 1 && opensSentence(after, rules);
}

/** Also a chain of them: "PGS.TS". */
function isTitle(word: string, rules: LanguageRules): boolean {
  return rules.titles.has(word) || word.split(".").every((part) => rules.titles.has(part));
}

function opensSentence(after: string, rules: LanguageRules): boolean {
  const opener = /^ ?(?:["'“‘(„¿¡]|« ?)?(\p{Lu}\p{Ll}*|\p{Lo}[\p{Lo}\p{M}]*)(?![\p{L}-])(\.?)/u.exec(after);
  const isInitial = opener?.[1].length === 1 && opener[2] === ".";
  return opener !== null && !isInitial && rules.openers.has(opener[1].toLowerCase());
}

function lastWord(before: string): string {
  const token = before.slice(before.lastIndexOf(" ") + 1);
  return /$(?<=([\p{L}\p{M}\p{N}.'’°]*))/u.exec(token)?.[1].replace(/^[.'’]+/, "") ?? "";
}
