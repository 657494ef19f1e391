// Where a later message of a mail thread replaces a date, a time or a figure that an earlier one gave.
import { groupBy, unique } from "../../lib/collections.ts";
import { clamp, highestOf, share } from "../../lib/math.ts";
import type { LanguageRules } from "../../text/languages/rules.ts";
import { isQuestion } from "../../text/punctuation.ts";
import { scoringWords } from "../../text/words.ts";
import type { Sentence } from "../analysis/sentences.ts";
import type { Passage } from "./passage.ts";

/** A date, a weekday, a time, a sum, or a number of something. */
interface Value {
  /** Only values of one kind can replace each other. */
  kind: string;
  /** "19 June" has 19 and 6, and so agrees with "19/6" and with "the 19th". */
  parts: string[];
  /** It follows "from" or "instead of". */
  isFormer: boolean;
}

interface Statement {
  index: number;
  age: number;
  values: Value[];
  /** Its topical words, less its values and its words of change. */
  topics: string[];
  /** The last of them before its first date, time or sum, which mostly says what happens then. */
  anchor?: string;
  changes: boolean;
  cancels: boolean;
  asks: boolean;
}

/** How many statements back a correction is looked for. A very long source gets less, which bounds the work. */
const REACH = { least: 4, most: 150 };
const MAX_COMPARISONS = 100_000;
const MAX_VALUES = 12;
const MAX_WORDS = 100;
/** With no word of change, a sentence must restate this share of the shorter one's topics. */
const MIN_SHARE_RESTATED = 0.7;
/** "Delivery" and "delivered" have different stems. */
const LETTERS_IN_TOPIC = 5;
/** The topics at the start of a sentence are mostly its subject. */
const TOPICS_IN_SUBJECT = 2;

const NUMBER = String.raw`\d+(?:[.,]\d+)*`;
const FIGURES: [kind: string, pattern: RegExp][] = [
  ["date", /\b(?:\d{4}-(\d\d)-(\d\d)|(\d\d?)\/(\d\d?)(?:\/\d{2,4})?|(\d\d?)\.(\d\d?)\.\d{4})\b/g],
  ["time", /\b(\d\d?)(?:[:.](\d\d))? ?[ap]\.?m\b|\b(\d\d?)(?::(\d\d)\b|h(\d\d)?\b| giờ(?: (\d\d))?| o['’]clock)/g],
  [
    "money",
    new RegExp(
      String.raw`(?:[$£€¥]|\b(?:usd|eur|gbp) )(${NUMBER})|\b(${NUMBER}) ?(?:pounds|dollars|euros?|usd|eur|gbp|vn[dđ]|đồng|triệu|tỷ|nghìn|€)`,
      "g",
    ),
  ],
  ["percent", new RegExp(String.raw`\b(${NUMBER}) ?(?:%|per ?cent|phần trăm)`, "g")],
];
const COUNT = new RegExp(String.raw`(?<![\p{L}\d.,])(?:(\p{L}+) )?(${NUMBER})(?![\p{L}\d])(?= (\p{L}+)|)`, "gu");

interface Corrections {
  /** The sentences whose date or figure no longer holds. */
  superseded: Set<number>;
  /** By each sentence that announces a change, the sentences that it corrects. There may be none. */
  corrected: Map<number, number[]>;
}

export function findCorrections({ sentences, rulesAt }: Pick<Passage, "sentences" | "rulesAt">): Corrections {
  const statements = sentences.flatMap((sentence, index) =>
    sentence.age === undefined || sentence.isAside ? [] : statementOf(sentence, index, rulesAt(index)),
  );
  const mayMatter = (one: Statement) => one.values.length > 0 || one.changes;
  const reach = clamp(Math.floor(MAX_COMPARISONS / statements.filter(mayMatter).length), REACH.least, REACH.most);
  const replaced = new Set<number>();
  const corrected = new Map<number, number[]>();
  for (const thread of groupBy(statements, ({ index }) => sentences[index].documentIndex).values()) {
    const oldest = highestOf(thread.map(({ age }) => age));
    const newestFirst = thread.filter(mayMatter).sort((a, b) => a.age - b.age);
    for (const [at, statement] of newestFirst.entries()) {
      // A question changes nothing until someone repeats what it proposes.
      const answer = statement.asks
        ? newestFirst.slice(Math.max(0, at - reach), at).findLast((later) => accepts(later, statement))
        : statement;
      if (!answer || statement.age === oldest) continue;
      const older = newestFirst.slice(at + 1, at + 1 + reach).filter(({ age }) => age > statement.age);
      const outdated = replacedBy(statement, older).map(({ index }) => index);
      if (outdated.length > 0 || statement.changes)
        corrected.set(answer.index, outdated).set(statement.index, outdated);
      // Only the older sentence tells what a bare correction is about, so it may still follow that.
      if (!isBare(statement)) for (const index of outdated) replaced.add(sentences[index].duplicateGroup);
    }
  }
  // The same sentence is out of date in another document, such as the earlier mail saved by itself.
  const superseded = statements.flatMap(({ index }) => (replaced.has(sentences[index].duplicateGroup) ? index : []));
  for (const index of superseded) corrected.delete(index);
  return { superseded: new Set(superseded), corrected };
}

/** "Sorry, make that Friday" names no topic, and is about the last thing said. */
function isBare({ topics, changes, cancels }: Statement): boolean {
  return changes && !cancels && topics.length === 0;
}

function statementOf({ text, spelling, age = 0 }: Sentence, index: number, rules: LanguageRules): Statement {
  const { mail, stopWords, stem } = rules;
  const values: Value[] = [];
  let rest = text.toLowerCase();
  /** What is read is blanked, so that the day of a date is not also a count. */
  const take = (pattern: RegExp, read: (groups: string[]) => Omit<Value, "isFormer">) => {
    rest = rest.replace(pattern, (whole: string, ...others: unknown[]) => {
      const at = others.find((other) => typeof other === "number") as number;
      const before = scoringWords(text.slice(Math.max(0, at - 30), at)).join(" ");
      const groups = others.slice(0, others.indexOf(at)) as string[];
      values.push({ ...read(groups), isFormer: mail.formerly.test(before) });
      return pattern === COUNT ? whole : " ".repeat(whole.length);
    });
  };
  const partsOf = (groups: string[]) =>
    groups.flatMap((group) =>
      !group || group === "00" ? [] : `${mail.months.indexOf(group.slice(0, 3)) + 1 || group}`.replace(/^0|,/g, ""),
    );
  take(mail.dates, (groups) => ({ kind: "date", parts: partsOf(groups) }));
  for (const [kind, pattern] of FIGURES)
    take(pattern, (groups) => ({
      kind,
      parts: partsOf(groups).map((part, at) => (kind === "time" && at === 0 ? `${Number(part) % 12}` : part)),
    }));
  take(mail.weekdays, ([day]) => ({ kind: "weekday", parts: [day] }));
  // "12 tables", or else "room 12".
  take(COUNT, ([before = "", number, after]) => ({
    kind: `count ${stem(after && !stopWords.has(after) ? after : stopWords.has(before) ? "" : before)}`,
    parts: partsOf([number]),
  }));
  const topicsIn = (part: string) =>
    scoringWords(
      scoringWords(part).slice(0, MAX_WORDS).join(" ").replace(mail.changes, "").replace(mail.cancellations, ""),
    )
      .filter((word) => !stopWords.has(word) && !/^\d/.test(word))
      .map((word) => stem(word).slice(0, LETTERS_IN_TOPIC));
  const cancels = spelling.search(mail.cancellations) >= 0;
  return {
    index,
    age,
    values: values.slice(0, MAX_VALUES),
    topics: unique(topicsIn(rest)),
    anchor: rest.includes("   ") ? topicsIn(rest.split("   ", 1)[0]).at(-1) : undefined,
    changes: cancels || spelling.search(mail.changes) >= 0,
    cancels,
    asks: isQuestion(text),
  };
}

const isDay = ({ kind }: Value) => kind === "date" || kind === "weekday";
const isMoment = (value: Value) => isDay(value) || value.kind === "time";

function agree(a: Value, b: Value): boolean {
  const [fewer, more] = a.parts.length <= b.parts.length ? [a.parts, b.parts] : [b.parts, a.parts];
  const mayBeShort = a.kind === "date" && fewer.length === 1;
  return (
    a.kind === b.kind &&
    (mayBeShort ? fewer[0] === more[0] || fewer[0] === more[1] : `${fewer.toSorted()}` === `${more.toSorted()}`)
  );
}

function accepts(later: Statement, question: Statement): boolean {
  const holds = ({ isFormer }: Value) => !isFormer;
  return (
    later.age < question.age &&
    !later.asks &&
    question.values.filter(holds).some((proposed) => later.values.filter(holds).some((value) => agree(value, proposed)))
  );
}

/** The older statement that is most surely about the same thing, and any other on the topic with the same old value. */
function replacedBy(newer: Statement, older: Statement[]): Statement[] {
  const topics = new Set(newer.topics);
  const formers = newer.values.filter(({ isFormer }) => isFormer);
  const conflicts = older.flatMap((statement) => {
    const outdated = outdatedValues(statement, newer);
    if (outdated.length === 0) return [];
    const shared = statement.topics.filter((topic) => topics.has(topic)).length;
    const overlap = share(shared, Math.min(topics.size, statement.topics.length));
    const namesOldValue = outdated.some((value) => formers.some((former) => agree(value, former)));
    const subject = newer.topics.slice(0, TOPICS_IN_SUBJECT);
    const opening = statement.topics.slice(0, TOPICS_IN_SUBJECT).filter((topic) => subject.includes(topic));
    const isNamed =
      [...subject, newer.anchor ?? ""].some((topic) => statement.topics.includes(topic)) ||
      outdated.some(({ kind }) => /^count ./.test(kind));
    const isLastSaid = isBare(newer) && statement.age === older[0].age;
    // "The delivery is on 19 June", but not "The meeting in Rome" after "The meeting in Paris".
    const isSameEvent =
      statement.topics[0] === subject[0] && statement.topics.includes(newer.anchor ?? "") && outdated.some(isMoment);
    const isRestated = isSameEvent || (shared >= 2 && overlap >= MIN_SHARE_RESTATED);
    const isSame = isRestated || (newer.changes && (namesOldValue || isLastSaid || isNamed));
    const likeness = 4 * Number(namesOldValue) + Number(statement.topics[0] === subject[0]) + opening.length + overlap;
    return { statement, outdated, shared, likeness: isSame ? likeness : -1 };
  });
  const [best] = conflicts.filter(({ likeness }) => likeness >= 0).sort((a, b) => b.likeness - a.likeness);
  if (!best) return [];
  const repeats = (value: Value) => best.outdated.some((old) => agree(value, old));
  return conflicts
    .filter(
      ({ outdated, shared }, at) => conflicts[at] === best || ((shared > 0 || newer.changes) && outdated.some(repeats)),
    )
    .map(({ statement }) => statement);
}

/** The values of the older statement that the newer one gives another for, or calls off. */
function outdatedValues(older: Statement, newer: Statement): Value[] {
  const [held, current] = [older, newer].map(({ values }) => values.filter(({ isFormer }) => !isFormer));

  const isKept = (value: Value) => current.some((other) => agree(value, other));
  if (newer.cancels && !current.some(isDay)) return held.filter(isMoment);
  return held.filter((value) => {
    const isDropped = newer.values.some((other) => other.isFormer && agree(value, other));
    const kinds = (values: Value[]) => values.filter(({ kind }) => kind === value.kind);
    if (kinds(current).length > 0) return isDropped ? !isKept(value) : !kinds(held).some(isKept);
    // "Moved to Friday" replaces "on 2 June", unless the two agree on a day in another way.
    const movesDay = isDay(value) && current.some(isDay) && !held.filter(isDay).some(isKept);
    return newer.changes && (isDropped || movesDay);
  });
}
