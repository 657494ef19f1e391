// Finds the turns of a plain transcript or a chat's export, and tells those from prose, lists and blocks of keys.
import { groupBy } from "../../lib/collections.ts";
import { share } from "../../lib/math.ts";
import type { LanguageRules } from "../languages/rules.ts";
import { LINE_END } from "../lines.ts";
import { asRead } from "../normalize.ts";
import { endsAsSentence, endsInStop } from "../punctuation.ts";
import { type Span, trimSpan } from "../spans.ts";
import { hasWords, scoringWords } from "../words.ts";
import { isProperName, type Label, labelOf } from "./labels.ts";
import type { Turn } from "./turns.ts";

interface Row {
  text: string;
  label?: Label;
  /** It is a heading, and so is nobody's words. */
  isHeading?: boolean;
}

type PlacedRow = Row & Span;

/** The share of a transcript that may stand above its first turn, besides some lines of title and attendance. */
const MAX_PREAMBLE = { share: 0.25, characters: 400 };
/** Shares of the turns that sound like talk: where speakers come back, and where each speaks once. */
const MIN_TALK = { recurring: 0.25, once: 0.5 };
/** Of the lines. With fewer, only many turns make a transcript of long, wrapped speeches. */
const MIN_SHARE_LABELLED = 0.25;
const MIN_SHARE_DENSE = 0.75;
const MANY_TURNS = 8;
/** With no names, a later first time is more likely from a schedule. In seconds. */
const LATEST_START = 120;
/** A sentence does not run across a longer silence. In seconds. */
export const MAX_PAUSE = 8;
const MAX_SPEAKER_LENGTH = 40;
const OPENING_OF_TURN = 400;

/** Undefined unless the text is a transcript. `headings` are the offsets of those that its file marks. */
export function findTranscript(text: string, rules: LanguageRules, headings: number[] = []): Turn[] | undefined {
  const latest = MAX_PREAMBLE.characters + MAX_PREAMBLE.share * text.length;
  const rows = rowsOf(text, rules, new Set(headings), latest);
  if (rows.filter(({ label }) => label).length < 2) return undefined;
  for (const reading of [asTimedNames, asNames, asCaptions]) {
    const labelled = reading(rows, rules);
    if (!labelled) continue;
    const preamble = labelled.find(({ label }) => label)?.start ?? Infinity;
    if (preamble > latest) continue;
    const turns = turnsOf(labelled, rules);
    if (turns.some(({ start, end }) => start >= preamble && hasWords(asRead(text.slice(start, end))))) return turns;
  }
  return undefined;
}

/** Most prose has no label by the `latest` place for a first one, and is read no further. */
function rowsOf(text: string, rules: LanguageRules, headings: Set<number>, latest: number): PlacedRow[] {
  const rows: PlacedRow[] = [];
  let [from, hasLabel] = [0, false];
  for (const lineEnd of `${text}\n`.matchAll(LINE_END)) {
    if (from > latest && !hasLabel) return [];
    const span = trimSpan(text, { start: from, end: lineEnd.index });
    from = lineEnd.index + lineEnd[0].length;
    if (span.start === span.end) continue;
    const line = text.slice(span.start, span.end);
    const label = /^#{1,6} /.test(line) ? undefined : labelOf(line, rules);
    hasLabel ||= label !== undefined;
    rows.push({ ...span, text: line, label, isHeading: !label && (headings.has(span.start) || /^#{1,6} /.test(line)) });
  }
  return rows;
}

// Each reading gives the rows with only the labels that it believes, or nothing if the text is not of its kind.

/** A name with a time. Any other colon is then part of a message. */
function asTimedNames(all: PlacedRow[], rules: LanguageRules): PlacedRow[] | undefined {
  const rows = withNamesBesideTimes(all);
  const named = rows.filter(({ label }) => label?.speaker);
  const timed = named.filter(({ label }) => label?.isTimed);
  if (timed.length < 2 || 2 * timed.length < named.length) return undefined;
  const isDated = timed.every(({ label }) => label?.isDated);
  const kept = keeping(rows, ({ speaker, isTimed, length, ...label }, { text }) =>
    speaker ? isTimed : label.isDated || (!isDated && (length === text.length || /^[[(]/.test(text))),
  );
  const { turns, recurs, talk, worded } = measure(kept, rules);
  const isEarly = (timed[0].label?.startTime ?? Infinity) < LATEST_START;
  // A program's log has times and names too, but mostly in lower case.
  const hasPeople = timed.some(({ label }) => !/^\p{Ll}/u.test(label?.speaker ?? ""));
  const isChat = talk >= (recurs ? MIN_TALK.recurring : MIN_TALK.once) || (hasPeople && (recurs || isDated || isEarly));
  return isChat && worded > 0.5 * turns ? kept : undefined;
}

/** Slack sets the name on the line above the time, and Teams on the line below. */
function withNamesBesideTimes(rows: PlacedRow[]): PlacedRow[] {
  const times = rows.flatMap(({ label, text }, at) =>
    label && !label.speaker && label.length === text.length ? at : [],
  );
  for (const side of [-1, 1]) {
    const isName = (row?: Row) =>
      row && !row.label && row.text.length <= MAX_SPEAKER_LENGTH && isProperName(asRead(row.text));
    const hasSpeech = (row?: Row) => row && !row.label?.isTimed;
    const named = times.filter((at) => isName(rows[at + side]) && hasSpeech(rows[at + Math.max(1, side + 1)]));
    if (named.length < 2 || 2 * named.length < times.length) continue;
    const joined: (PlacedRow | undefined)[] = [...rows];
    for (const at of named) {
      joined[at] = { ...rows[at], label: { ...(rows[at].label as Label), speaker: asRead(rows[at + side].text) } };
      joined[at + side] = undefined;
    }
    return joined.filter((row) => row !== undefined);
  }
  return rows;
}

/** "Name: …", perhaps with a time on a line of its own now and then. */
export function asNames<Line extends Row>(
  all: Line[],
  rules: LanguageRules,
  isCued = all.some(({ label }) => label?.endTime !== undefined),
): Line[] | undefined {
  const labels = all.flatMap(({ label }) => (label?.speaker ? label : []));
  const isWeak = labels.every((label) => label.isWeak);
  const rows = keeping(all, (label) => isWeak || !label.isWeak);
  const lines = rows.filter(
    ({ label, text }) => label?.speaker || (label?.length !== text.length && !/^\d+$/.test(text)),
  );
  const names = rows.flatMap(({ label }) => label?.speaker ?? []);
  const byName = groupBy(names, (name) => name);
  const isDense = names.length >= MIN_SHARE_DENSE * lines.length;
  const isSpeaker = (name: string) => isProperName(name) || isDense || (byName.get(name)?.length ?? 0) > 1;
  const kept = keeping(rows, ({ speaker, length }, { text }) =>
    speaker ? isSpeaker(speaker) : length === text.length || /^[[(]/.test(text),
  );
  const { turns, speakers, recurs, talk, stopped, hasExchange } = measure(kept, rules);
  const isTalk = talk >= MIN_TALK.recurring;
  const isTranscript = () => {
    if (isWeak) return speakers > 1 && recurs && isTalk && isDense;
    if (speakers > 0 && names.every((name) => /^#?(?:speaker|person)[ _]?\d/i.test(name))) return true;
    if (isCued) return recurs || talk >= MIN_TALK.once;
    if (speakers < 2) return false;
    if (!recurs) return isDense && talk >= MIN_TALK.once && hasExchange;
    if (turns < MIN_SHARE_LABELLED * lines.length) return isTalk && turns >= MANY_TURNS;
    return isTalk || (isDense && stopped >= MIN_SHARE_DENSE && !names.some((name) => /^\p{Ll}/u.test(name)));
  };
  return isTranscript() ? kept : undefined;
}

/** Times and no names, as subtitles and a video's transcript have. */
function asCaptions(rows: PlacedRow[]): PlacedRow[] | undefined {
  const kept = rows.map((row) => {
    if (row.label?.startTime === undefined) return { ...row, label: undefined };
    // What looked like a name after the time is speech.
    const length = row.label.speaker ? (/^\S+(?: --> \S+)?\s+/.exec(row.text)?.[0].length ?? 0) : row.label.length;
    return { ...row, label: /^[[(]?\d/.test(row.text) ? { ...row.label, speaker: undefined, length } : undefined };
  });
  const times = kept.flatMap(({ label }) => label?.startTime ?? []);
  const isCued = kept.filter(({ label, text }) => label && text.includes("-->")).length >= 2;
  const ascends = times.every((time, at) => at === 0 || time >= times[at - 1]);
  const hasZeroHours = /^\W?0?0:\d\d:\d\d/.test(kept.find(({ label }) => label)?.text ?? "");
  const opensRecording = hasZeroHours || (times.length > 2 && times[0] < LATEST_START);
  const isTimeline = opensRecording && ascends && times.length >= MIN_SHARE_LABELLED * rows.length;
  return isCued || isTimeline ? kept : undefined;
}

function keeping<Line extends Row>(rows: Line[], isLabel: (label: Label, row: Row) => boolean | undefined): Line[] {
  return rows.map((row) => (!row.label || isLabel(row.label, row) ? row : { ...row, label: undefined }));
}

/** What the named turns are like, going by their first lines. */
function measure(rows: Row[], rules: LanguageRules) {
  const { personal, firstPerson, speech } = rules;
  const turns = rows.flatMap(({ label, text }, at) => {
    const below = rows[at + 1]?.label ? "" : (rows[at + 1]?.text ?? "");
    return label?.speaker ? { speaker: label.speaker, said: text.slice(label.length) || below } : [];
  });
  const signs = turns.map(({ said }) => {
    const words = /^["“]/.test(said) ? [] : scoringWords(asRead(said.slice(0, OPENING_OF_TURN)));
    const opening = words.slice(0, 3).join(" ");
    const answers =
      opening.search(speech.greetings) === 0 ||
      (words.length > 1 && !firstPerson.has(words[0]) && opening.search(speech.backChannels) === 0);
    const promises = words.some((word) => firstPerson.has(word)) && speech.decisions.test(words.join(" "));
    const isExchange = answers || promises || (words.length > 0 && /[?？](?:\s|$)/.test(said));
    const addresses = words.some((word) => personal.has(word) && !firstPerson.has(word));
    return {
      addresses,
      isOwn: words.some((word) => firstPerson.has(word)),
      isExchange,
      isTalk: isExchange || words.some((word) => personal.has(word)),
    };
  });
  const speakers = new Set(turns.map(({ speaker }) => speaker)).size;
  return {
    turns: turns.length,
    speakers,
    recurs: turns.length - speakers >= Math.max(1, 0.2 * turns.length),
    talk: share(signs.filter(({ isTalk }) => isTalk).length, turns.length),
    /** Someone asks, answers, greets or promises, as nobody does in a review or a manual. */
    hasExchange: signs.some(({ isExchange, addresses }, at) => isExchange || (addresses && signs[at - 1]?.isOwn)),
    stopped: share(turns.filter(({ said }) => endsAsSentence(said) && said.includes(" ")).length, turns.length),
    worded: turns.filter(({ said }) => said).length,
  };
}

function turnsOf(rows: PlacedRow[], rules: LanguageRules): Turn[] {
  const turns: Turn[] = [];
  const first = rows.find(({ label }) => label?.startTime !== undefined)?.label;
  const isRecording =
    first &&
    !first.mayBeClock &&
    !rows.some(({ label }) => label?.speaker && label.isTimed && label.startTime === undefined);
  const names = new Set(rows.map(({ label }) => label?.speaker));
  /** Who speaks and when, as the labels so far have it. */
  let state: Omit<Turn, "start" | "end"> = {};
  let open: Turn | undefined;

  let said = "";

  for (const [at, { start, end, text: line, label, isHeading }] of rows.entries()) {
    if (label || isHeading) open = undefined;
    if (isHeading) state = {};
    if (label?.isTimed && isRecording)
      state = { speaker: state.speaker, startTime: label.startTime, endTime: label.endTime };
    if (label?.speaker) state = { ...state, speaker: shortened(label.speaker, names) };
    const rest = line.slice(label?.length ?? 0);
    const speech = asRead(rest).trim() && rest;
    const isCue = state.endTime !== undefined;
    const isCueNumber = !label && /^\S*\d\S*$/.test(line) && rows[at + 1]?.text.includes("-->");
    const isHeader = rows[0].text.startsWith("WEBVTT") && !label && state.startTime === undefined;
    const isByApp =
      (label?.isDated && !label.speaker) ||
      ((label?.isDated || !endsInStop(speech)) && !isCue && isEvent(speech, rules));
    // Rolling captions show each line twice.
    const untagged = speech.replace(/<[^<>]{0,40}>/g, "");
    const isRolled = isCue && untagged === said && speech.includes(" ");
    if (isCueNumber || isHeader || isByApp || isRolled) open = undefined;
    if (!speech || isCueNumber || isHeader || isByApp || isRolled) continue;

    if (open && !isCue) open.end = end;
    else {
      const last = turns.at(-1);
      const isSameVoice = last?.startTime !== undefined && last.speaker === state.speaker && !/^[-–] /.test(speech);
      const goesOn = isCue
        ? (state.startTime ?? 0) - (last?.endTime ?? 0) <= MAX_PAUSE
        : !state.speaker || (!endsInStop(said) && /^\p{Ll}/u.test(speech) && !label?.speaker);
      const continues = isSameVoice && state.startTime !== undefined && goesOn;
      open = { start: start + line.length - speech.length, end, ...state, ...(continues && { continues }) };
      turns.push(open);
    }
    said = untagged;
  }
  return withEndTimes(turns);
}

function isEvent(line: string, rules: LanguageRules): boolean {
  return line.length < OPENING_OF_TURN && rules.speech.events.test(scoringWords(asRead(line)).join(" "));
}

/** A long title in brackets, or one that is given only at first, is no part of the name. */
function shortened(speaker: string, names: Set<string | undefined>): string {
  const bare = speaker.replace(/ \(.*/, "");
  return speaker.length > MAX_SPEAKER_LENGTH || names.has(bare) ? bare : speaker;
}

/** A turn with no end of its own lasts until the next time that is given. */
function withEndTimes(turns: Turn[]): Turn[] {
  let [next, current] = [-1, -1];
  for (const turn of turns.toReversed()) {
    if (typeof turn.startTime !== "number") continue;
    if (turn.startTime !== current) [next, current] = [current, turn.startTime];
    if (next > current) turn.endTime ??= next;
  }
  return turns;
}
