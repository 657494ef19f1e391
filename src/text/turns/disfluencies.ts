// What a transcript records and a reader does without: fillers, stutters, false starts and the transcriber's marks.
import type { LanguageRules } from "../languages/rules.ts";
import { hasWords, scoringWords } from "../words.ts";

/** Where a speaker broke off, in the AMI and ICSI corpora. */
const BREAK = "{disfmarker}";
const SOUNDS =
  "(?:non)?vocalsound|gap|pause|comment|laugh(?:s|ter|ing)?|chuckles?|sighs?|coughs?|applause|music|noise|silence|crosstalk|inaudible|unintelligible|blank_audio|cười|vỗ tay|âm nhạc";
const MARK = new RegExp(
  String.raw`[{[(] ?(?:${SOUNDS})(?: [\d:]{4,8})? ?[}\])]|</?(?:[ibuvc]|font)(?:[ .][^<>]{0,80})?>|<[\d:.]{9,12}>|<This message was edited>|\(edited\)$|[\u200e\u200f]`,
  "giu",
);
/** "T_V_" */
const SPELLED = /\b(?:[A-Z]_){2,}s?(?!\w)/g;
const DETACHED = / (?=[,.?!;]+(?: |$)|['’](?:s|m|d|re|ve|ll)\b)/g;
const ENDING = /[,.?!;:]{1,3}$/;
const NO_WORD = /^(?:e|[b-df-hj-np-tv-z]{1,2})$/;
/** In words. */
const MAX_REPEAT = 4;

interface Word {
  written: string;
  /** In lower case, without the marks after it. */
  bare: string;
  ending: string;
}

/** A normalized sentence of speech, as it would be written down for a reader. One with nothing else in it stays. */
export function withoutDisfluencies(sentence: string, rules: LanguageRules): string {
  const tidy = tidied(sentence, rules);
  return hasWords(tidy) ? tidy : sentence;
}

/** Whether it is only a greeting, thanks, a back-channel such as "Yeah, right", or a noise. */
export function isSmallTalk(sentence: string, rules: LanguageRules): boolean {
  const { greetings, backChannels } = rules.speech;
  const tidy = tidied(sentence, rules);
  const spelling = scoringWords(tidy).join(" ");
  const ungreeted = spelling.replace(greetings, "");
  const rest = ungreeted.replace(backChannels, "");
  if (rest === spelling) return spelling === "";
  const topical = rest.split(" ").filter((word) => word && !rules.stopWords.has(word));
  const names = ungreeted === spelling ? [] : scoringWords(tidy.match(/(?<= )\p{Lu}\p{L}*/gu)?.join(" ") ?? "");
  return (
    topical.length <= MAX_REPEAT && topical.every((word) => names.includes(word) && !rules.speech.amounts.test(word))
  );
}

function tidied(sentence: string, rules: LanguageRules): string {
  const unmarked = sentence
    .replace(MARK, " ")
    .replace(SPELLED, (letters) => letters.replaceAll("_", ""))
    .replace(/ {2,}/g, " ")
    .replace(DETACHED, "");
  const words = unmarked
    .split(" ")
    .filter(Boolean)
    .map((written): Word => {
      const ending = ENDING.exec(written)?.[0] ?? "";
      return { written: written.slice(0, written.length - ending.length), bare: bareOf(written, ending), ending };
    });
  const kept = withoutRepeats(withoutFillers(words, rules), rules);
  const text = kept.map(({ written, ending }) => written + ending).join(" ");
  const lostCapital = kept[0] !== words[0] && /^\p{Lu}/u.test(unmarked.trimStart());
  return lostCapital ? text.replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase()) : text;
}

function bareOf(written: string, ending: string): string {
  return written
    .slice(0, written.length - ending.length)
    .toLowerCase()
    .replaceAll("’", "'");
}

function withoutFillers(words: Word[], rules: LanguageRules): Word[] {
  const { fillers, asides } = rules.speech;
  const kept: Word[] = [];
  for (let at = 0; at < words.length; at++) {
    const [word, last] = [words[at], kept.at(-1)];
    // Not "the ER", or "5 mm".
    const isFiller =
      fillers.has(word.bare) && !/^.\p{Lu}/u.test(word.written) && !(word.bare === "mm" && isNumber(last, rules));
    const aside = last?.ending === "," ? words.slice(at, words[at].ending ? at + 1 : at + 2) : [];
    const isAside = aside.at(-1)?.ending === "," && asides.test(aside.map(({ bare }) => bare).join(" "));
    if (!isFiller && !isAside && word.written) {
      kept.push(word);
      continue;
    }
    if (isAside) at += aside.length - 1;
    if (!last) continue;
    // "We, um, agreed" had its commas for the filler alone, but those between figures keep them apart.
    if (/^[.?!]/.test(words[at].ending) && words[at].ending !== "...") last.ending = words[at].ending;
    else if (last.ending === "," && leansOn(last, rules) && words[at].ending === ",") last.ending = "";
    else if (isNumber(last, rules) && isNumber(words[at + 1], rules)) last.ending ||= ",";
  }
  return kept;
}

function withoutRepeats(words: Word[], rules: LanguageRules): Word[] {
  const kept: Word[] = [];
  for (const [at, word] of words.entries()) {
    const next = words[at + 1];
    if (word.bare === BREAK) {
      // "Twelve point… twelve fifty" starts again. Any other break stays in view, or two halves would read as one claim.
      const restart = kept.slice(-MAX_REPEAT).findLastIndex(({ bare }) => bare === next?.bare);
      if (restart >= 0) kept.length = Math.max(0, kept.length - MAX_REPEAT) + restart;
      else if (kept.length > 0) kept[kept.length - 1].ending = "…";
    } else if (!isHalfSaid(word, kept.at(-1), next, rules)) {
      kept.push(withoutStammer(word, rules));
      const length = repeatAtEnd(kept, rules);
      kept.splice(kept.length - 2 * length, length);
    }
  }
  return kept;
}

/** The "s" of "s say" or the "th-" of "th- the"; but not the letter in "plan b because", or "pre- and post-war". */
function isHalfSaid(
  { written, bare, ending }: Word,
  last: Word | undefined,
  next: Word | undefined,
  rules: LanguageRules,
) {
  if (!next || ending || !rules.speech.isStutter(next.bare)) return false;
  const stem = bare.replace(/(?:--?|—)$/, "");
  if (stem !== bare) return /^[a-z']+$/.test(stem) && next.bare.startsWith(stem);
  if (!NO_WORD.test(written)) return false;
  const followsNoun = last && !last.ending && !rules.stopWords.has(last.bare);
  return last?.bare === next.bare || (next.bare.startsWith(bare) && !followsNoun);
}

/** "I-I-I" and "w-we", but not "t-test" or "so-so". */
function withoutStammer(word: Word, { speech, stopWords }: LanguageRules): Word {
  if (!word.bare.includes("-")) return word;
  const parts = word.bare.split("-");
  const bare = parts[parts.length - 1];
  const isStammer =
    stopWords.has(bare) &&
    speech.isStutter(bare) &&
    bare !== "so" &&
    parts.every((part) => part && bare.startsWith(part));
  return isStammer ? { ...word, bare, written: word.written.slice(-bare.length) } : word;
}

/** How many of the last words were said twice running. Figures such as "twenty twenty" are meant. */
function repeatAtEnd(words: Word[], rules: LanguageRules): number {
  for (let length = 1; length <= MAX_REPEAT && 2 * length <= words.length; length++) {
    const from = words.length - length;
    const [last, again] = [words[from - 1], words[words.length - 1]];
    if (last.bare !== again.bare) continue;
    const first = words.slice(from - length, from);
    if (!first.every((word, at) => word.bare === words[from + at].bare && !isNumber(word, rules))) continue;
    // "If you like it, it is yours" has two clauses; "Walla Walla" and "plan A a success" have names.
    const endsClause = last.ending !== "" && from > length && !/^(?:i|we|they|the|a|and|but|.+'.+)$/.test(last.bare);
    const isName = again.bare !== "i" && /^\p{Lu}[^']*$/u.test(from > 1 ? last.written : again.written);
    if (rules.speech.isStutter(first[0].bare) && !(length === 1 && (endsClause || isName))) return length;
  }
  return 0;
}

function isNumber(word: Word | undefined, { speech }: LanguageRules): boolean {
  return word !== undefined && (/\d/.test(word.bare) || speech.numbers.has(word.bare));
}

function leansOn({ bare }: Word, { joiners, speech }: LanguageRules): boolean {
  return joiners.has(bare) || speech.leaners.has(bare);
}
