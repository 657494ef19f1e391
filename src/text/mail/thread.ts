// A mail thread as the passages that each person wrote, however their clients quoted one another.
import { getOrCreate, groupBy } from "../../lib/collections.ts";
import { LINE_END } from "../lines.ts";
import { asRead, collapseSpace } from "../normalize.ts";
import { endsInStop } from "../punctuation.ts";
import { trimSpan } from "../spans.ts";
import type { Conversation } from "../turns/turns.ts";
import { countWords, hasWords, scoringWords } from "../words.ts";
import { hasNotice, isGreeting, isSignOff, isStamp, readBody } from "./body.ts";
import { type Header, headerAt, isReply, MAY_HOLD_HEADER, type MailLine, nextFilled, type Person } from "./headers.ts";

interface Message {
  header?: Header;
  author?: Person;
  depth: number;
  /** Its own lines, in the runs that quotations part. */
  stretches: MailLine[][];
}

/** Lines of one message that follow each other. */
export interface Passage {
  lines: MailLine[];
  speaker?: string;
  age: number;
}

/** An article may quote a mail with its fields, and a newsletter opens with a greeting. Both are longer than this. */
const MAX_WORDS = { bareReply: 300, loneMail: 600 };

/** A shorter one is an initial. */
const MIN_NAME_LENGTH = 2;

/** The turns and the subject of a text that is a pasted thread. */
export function findMail(text: string): { conversation: Conversation; subject?: string } | undefined {
  if (!MAY_HOLD_HEADER.test(text) && !isGreeting(asRead(/^\s*(.{0,200})/.exec(text)?.[1] ?? "").trim()))
    return undefined;
  const messages = messagesIn(text);
  const passages = isMail(messages) ? passagesOf(messages) : [];
  if (passages.length === 0) return undefined;
  const turns = passages.map(({ lines, speaker, age }) => ({
    start: startOf(text, lines[0]),
    end: lines[lines.length - 1].end,
    speaker,
    age,
  }));
  return {
    conversation: { turns, isWritten: true },
    subject: messages.find(({ header }) => header?.subject)?.header?.subject ?? titleAbove(messages),
  };
}

/** The passages of a mail's body and of the mails that it forwards whole, in the order in which they stand. */
export function readMails(mails: { body: string; author: Person }[]): Passage[] {
  let offset = 0;
  const messages = mails.flatMap(({ body, author }) => {
    offset += body.length + 1;
    return messagesIn(body, author, offset - body.length - 1);
  });
  return passagesOf(messages);
}

/** A line whose greeting was cut off begins with as many words before its end as it has left. */
function startOf(source: string, { start, end, text }: MailLine): number {
  const words = Array.from(source.slice(start, end).matchAll(/\S+/g), ({ index }) => start + index);
  return words.at(-countWords(text.replace(/\S+/g, "w"))) ?? start;
}

const QUOTE_MARKS = /^[ \t\ufeff]*(?:>[ \t]{0,3}(?=>)){0,255}>[ \t]?/;
/** A line of this many characters may have been wrapped again by the client that quoted it. */
const MIN_LENGTH_OF_FULL_LINE = 55;

function linesOf(source: string, offset: number): MailLine[] {
  const lines: MailLine[] = [];
  let start = 0;
  for (const { 0: lineEnd, index: end } of `${source}\n`.matchAll(LINE_END)) {
    const marks = QUOTE_MARKS.exec(source.slice(start, end))?.[0] ?? "";
    const span = trimSpan(source, { start: start + marks.length, end });
    lines.push({
      start: offset + span.start,
      end: offset + span.end,
      text: collapseSpace(asRead(source.slice(span.start, span.end))).trim(),
      depth: marks.split(">").length - 1,
      isIndented: /[ \t]/.test(source[start + marks.length] ?? ""),
    });
    start = end + lineEnd.length;
  }
  // Such a client leaves the end of the line with fewer marks.
  for (const [at, line] of lines.entries()) {
    const [above, below] = [lines[at - 1], lines[at + 1]];
    const isCut = above?.depth > line.depth && above.text.length >= MIN_LENGTH_OF_FULL_LINE && !endsInStop(above.text);
    const isRest = line.text.length < MIN_LENGTH_OF_FULL_LINE / 2 && below?.depth === above?.depth;
    if (isCut && line.text && (isRest || /^\p{Ll}/u.test(line.text))) line.depth = above.depth;
  }
  return lines;
}

/** In the order in which they open. The first is the text above any header, which may be none. */
function messagesIn(text: string, author?: Person, offset = 0): Message[] {
  const lines = linesOf(text, offset);
  const messages: Message[] = [];
  /** By depth, the message that a line would belong to. */
  const open: (Message | undefined)[] = [];
  const begin = (depth: number, header?: Header) => {
    if (header) open.length = depth;
    open[depth] = { header, author: header?.author, depth, stretches: [] };
    messages.push(open[depth]);
    return open[depth];
  };
  begin(0).author = author;
  let last: Message | undefined;
  for (let at = 0; at < lines.length; ) {
    const line = lines[at];
    const header = headerAt(lines, at);
    if (header) {
      // Apple Mail puts the attribution inside the quotation, and most clients put it above.
      const isAbove =
        header.kind !== "fields" && open[line.depth] && lines[nextFilled(lines, header.end)]?.depth > line.depth;
      const depth = isAbove ? line.depth + 1 : line.depth;
      // Apple Mail's "Begin forwarded message:" has its fields inside the quotation.
      const above = open[depth];
      if (above?.header?.kind === "rule" && !above.author && !above.stretches.length) messages.pop();
      begin(depth, header);
      [at, last] = [header.end, undefined];
      continue;
    }
    at++;
    const message = line.text ? (open[line.depth] ?? begin(line.depth)) : last;
    if (message !== last) message?.stretches.push([]);
    message?.stretches.at(-1)?.push(line);
    last = message;
  }
  return messages;
}

function isMail([{ stretches }, ...others]: Message[]): boolean {
  const top = stretches.flat().flatMap(({ text }) => text || []);
  const words = top.reduce((total, text) => total + countWords(text), 0);
  const [greets, signsOff] = [isGreeting(top[0] ?? ""), top.some(isSignOff)];
  const sure = others.filter(({ header }) => header?.isSure);
  if (sure.some(({ header, depth }) => header?.kind !== "fields" || depth > 0)) return true;
  if (sure.length > 0) return words <= MAX_WORDS.bareReply || greets || signsOff;
  // Prose may say that someone wrote, but does not nest such quotations.
  if (others.some(({ header, depth }) => header?.kind === "attribution" && depth > 1)) return true;
  if ((greets || signsOff) && others.some(isQuotedMail)) return true;
  // A formal letter is left as a document, unless a client or a mail server has marked it.
  const isInformal = signsOff && !/^(?:dear|to whom|kính)/i.test(top[0]);
  const isStamped = top.length > 1 && /^\p{L}/u.test(top[top.length - 1]) && isStamp(top[top.length - 1]);
  return words <= MAX_WORDS.loneMail && (isStamped || (greets && (isInformal || hasNotice(top))));
}

/** A letter may quote a poem, so a quotation with no header must be a letter itself, or lie inside another. */
function isQuotedMail({ header, depth, stretches }: Message): boolean {
  if (!header) return depth > 1 || isGreeting(stretches[0]?.[0].text ?? "");
  return header.kind === "rule" || header.time !== undefined || depth > 0;
}

/** Gmail shows the subject on a line of its own, above the first message. */
function titleAbove([top, first]: Message[]): string | undefined {
  return first?.header?.kind === "byline" ? top.stretches[0]?.[0].text : undefined;
}

function passagesOf(all: Message[]): Passage[] {
  const messages = titleAbove(all) ? all.slice(1) : all;
  const names = namesIn(messages);
  const bodies = messages.map(({ stretches }) => readBody(stretches, (name) => names.fullName(name) !== undefined));
  const ages = agesOf(messages);
  const passages = messages.flatMap((message, at) => {
    const { signer, passages: read } = bodies[at];
    // Whoever answers a mail that went to one person is that person.
    const answers = at === 0 && messages[1]?.header?.recipient;
    const signed = signer && (names.fullName(signer) ?? (answers && signer.length < MIN_NAME_LENGTH ? "" : signer));
    const speaker = names.of(message.author) ?? (signed || (answers ? names.of(answers) : undefined));
    return read.map((lines) => ({ lines, speaker, age: ages[at] }));
  });
  if (passages.length > 0) return withoutCopies(passages).sort((a, b) => a.lines[0].start - b.lines[0].start);
  // "Thanks!" is then all that there is to quote.
  return messages
    .flatMap(({ stretches, author }, at) => {
      const line = stretches.flat().find(({ text }) => hasWords(text));
      return line ? { lines: [line], speaker: names.of(author), age: ages[at] } : [];
    })
    .sort((a, b) => a.lines[0].start - b.lines[0].start);
}

/** One person has one name throughout, though a client may give only an address, and a signature only a first name. */
function namesIn(messages: Message[]) {
  const people = messages.flatMap(({ author, header }) => [author ?? [], header?.recipient ?? []].flat());
  const byAddress = new Map<string | undefined, string>();
  const byPart = new Map<string, Set<string>>();
  for (const { name, address } of people) if (name && address) getOrCreate(byAddress, address, () => name);
  const of = (person?: Person) => byAddress.get(person?.address) ?? person?.name ?? person?.address;
  for (const person of people) {
    const name = of(person);
    if (!name) continue;
    const [words, [nickname]] = [name, person.address ?? ""].map((text) => scoringWords(text.split("@")[0]));
    for (const part of [words.join(" "), words[0], words.at(-1), words.slice(-2).join(" "), nickname])
      if (part) getOrCreate(byPart, part, () => new Set()).add(name);
  }
  const fullName = (part: string) => {
    const names = byPart.get(scoringWords(part).join(" "));
    return names && (names.size === 1 ? [...names][0] : part);
  };
  return { of, fullName };
}

/** For each message, how many are newer. A reply comes before what it quotes, unless whole mails were pasted in a row. */
function agesOf(messages: Message[]): number[] {
  const isRoot = ({ header, depth }: Message) =>
    depth === 0 && (header?.kind === "fields" || header?.kind === "byline");
  const said = messages.filter(({ stretches }) => stretches.length > 0);
  const roots = said.filter(isRoot).flatMap(({ header }) => header ?? []);
  const isDated = roots.every(({ time }) => time !== undefined);
  const isLater = ({ time = 0, subject }: Header) =>
    isDated ? time > (roots[0].time ?? 0) : isReply(subject) && !isReply(roots[0].subject);
  const isInRow = said.length > 0 && isRoot(said[0]) && (roots[0].kind === "byline" || roots.some(isLater));
  let rank = 0;
  const ranked = said.map((message, at) => {
    if (isInRow && isRoot(message)) rank = isDated ? (message.header?.time ?? 0) : at;
    return { message, rank };
  });
  const ages = new Map(ranked.sort((a, b) => b.rank - a.rank).map(({ message }, age) => [message, age]));
  return messages.map((message) => ages.get(message) ?? 0);
}

const WORDS_IN_SHINGLE = 4;

/** Leaves out each paragraph that its author has, whole or as a part, in a copy that is fuller or less deeply quoted. */
function withoutCopies(passages: Passage[]): Passage[] {
  const paragraphs = passages.flatMap((passage) => {
    let count = 0;
    const groups = groupBy(passage.lines, ({ text }) => (text ? count : ++count));
    return Array.from(groups.values(), (lines) => ({
      passage,
      lines,
      words: lines.flatMap(({ text }) => scoringWords(text)),
      isCopy: false,
    }));
  });
  /** By each run of words, the passages that first had it, one for each author. */
  const seen = new Map<string, Map<string | undefined, Passage>>();
  const fullestFirst = paragraphs.toSorted(
    (a, b) =>
      b.words.length - a.words.length ||
      Number(!a.passage.speaker) - Number(!b.passage.speaker) ||
      a.lines[0].depth - b.lines[0].depth,
  );
  for (const paragraph of passages.length > 1 ? fullestFirst : []) {
    const { passage, words, lines } = paragraph;
    const shingles = Array.from({ length: Math.max(1, words.length - WORDS_IN_SHINGLE + 1) }, (_, at) =>
      words.slice(at, at + WORDS_IN_SHINGLE).join(" "),
    );
    const isBareQuotation = !passage.speaker && lines[0].depth > 0;
    paragraph.isCopy = shingles.every((shingle) => {
      const holders = seen.get(shingle);
      const holder = isBareQuotation ? holders?.values().next().value : holders?.get(passage.speaker);
      return holder !== undefined && holder.age !== passage.age;
    });
    if (paragraph.isCopy) continue;
    for (const shingle of shingles)
      getOrCreate(
        getOrCreate(seen, shingle, () => new Map()),
        passage.speaker,
        () => passage,
      );
  }

  const kept: Passage[] = [];
  for (const [at, { passage, lines, words, isCopy }] of paragraphs.entries()) {
    if (isCopy) continue;
    const above = paragraphs[at - 1];
    if (above?.passage === passage && !above.isCopy && kept.at(-1)?.lines.at(-1) === above.lines.at(-1)) {
      for (const line of lines) kept[kept.length - 1].lines.push(line);
    } else if (words.length > 0) kept.push({ ...passage, lines: lines.filter(({ text }) => text) });
  }
  for (const { lines } of kept) while (!lines[lines.length - 1].text) lines.pop();
  return kept;
}
