// WebVTT and SubRip. The text is a line for each change of speaker, and each cue is a turn in it.
import { decodeHTML } from "entities/decode";
import { type Cue, parseSync } from "subtitle";
import { detectLanguage } from "../detect-language.ts";
import { rulesFor } from "../languages/index.ts";
import { collapseSpace, normalize } from "../normalize.ts";
import { labelOf } from "../turns/labels.ts";
import { asNames, MAX_PAUSE } from "../turns/transcript.ts";
import type { Turn } from "../turns/turns.ts";
import { hasWords } from "../words.ts";
import { unreadable } from "./bytes.ts";
import { type Extract, storable } from "./extract.ts";

/** What one voice says in one cue. */
interface Caption {
  lines: string[];
  speaker?: string;
  /** A dash or ">>" shows that someone else speaks, but not who. */
  changesSpeaker: boolean;
  startTime: number;
  endTime: number;
}

const VOICE = /<v(?:\.[^\s<>]*)?[ \t]([^<>]{1,200})>/;
/** Ruby text repeats what it stands over, and players take SubStation's codes in braces from an SRT file too. */
const MARKUP = /<rt>[^<]*<\/rt>|<\/?(?:[ibuvc]|font|ruby|lang|span)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}/gi;
/** "[door slams]", "(APPLAUSE)" and the notes around a song. */
const SOUND = /\[[^[\]\d]*\](?!:)|^\([^()]*\)$|^\([\p{Lu} ]{4,}\)|[♪♫]/gu;
const DAMAGED_TIMES = /^\d{1,3}:\S{1,12} ?-{1,3}> ?\S{0,16}/m;
const NEW_SPEAKER = /^(?:>>+|[-–—](?![\d-])) ?/;
/** Captions roll if this share of them open with the end of the one before. In others, a repeat was said twice. */
const MIN_SHARE_ROLLING = 0.3;
const MAX_WORDS_ON_SCREEN = 64;

export function readSubtitles(source: string, format: "VTT" | "SRT"): Extract {
  const captions = withoutBridges(withLabelsRead(withoutRolling(cuesOf(source, format).flatMap(captionsOf))));
  const turns: Turn[] = [];
  let text = "";
  let last: Caption | undefined;
  for (const caption of captions) {
    const said = caption.lines.join(" ");
    if (!hasWords(said)) continue;
    const { speaker, startTime, endTime, changesSpeaker } = caption;
    const continues = last && last.speaker === speaker && !changesSpeaker && startTime - last.endTime <= MAX_PAUSE;
    text += continues ? " " : `${last ? "\n" : ""}${speaker ? `${speaker}: ` : ""}`;
    turns.push({
      start: text.length,
      end: text.length + said.length,
      speaker,
      startTime,
      endTime,
      ...(continues && { continues }),
    });
    text += said;
    last = caption;
  }
  if (!last) throw unreadable("holds no words in its cues");
  return { text, headings: [], pages: [], items: [], turns };
}

function cuesOf(source: string, format: "VTT" | "SRT"): Cue[] {
  // The parser knows no STYLE or REGION block and no named cue, so it is given each cue from its times on.
  const blocks = source.replace(/\r\n?/g, "\n").split(/\n{2,}/);
  const fromTimes = (block: string) => /^[^\n]*-->.*/ms.exec(block)?.[0] ?? [];
  const cues = (format === "VTT" ? blocks.flatMap(fromTimes) : blocks).join("\n\n");
  // It would also take a line of speech that opens with NOTE for a comment.
  const lines = cues.split("\n").map((line) =>
    collapseSpace(line)
      .trim()
      .replace(/^NOTE/, " $&")
      .replace(/(?<=\d) ?--> ?(?=\d)/, " --> "),
  );
  try {
    const parsed = parseSync(lines.join("\n").replace(/\n{2,}/g, format === "SRT" ? "\n" : "\n\n")).flatMap((node) =>
      node.type === "cue" ? node.data : [],
    );
    if (parsed.length > 0) return parsed;
  } catch {
    // Its message counts rows of what it was given, and quotes a line of any length.
  }
  const times = format === "VTT" ? "00:00:01.000 --> 00:00:04.000" : "00:00:01,000 --> 00:00:04,000";
  throw unreadable(`is not ${format}: it must open with a cue, which has times such as ${times}`);
}

function captionsOf({ text, start, end }: Cue): Caption[] {
  // The parser takes times that it cannot read for more of the cue before.
  const damaged = DAMAGED_TIMES.exec(text)?.[0];
  if (damaged) throw unreadable(`has a cue whose times cannot be read: ${damaged}`);
  const captions: Caption[] = [];
  // Every other part is the name in a voice tag.
  const parts = text.split(VOICE);
  for (let at = 0; at < parts.length; at += 2) {
    const speaker = (at > 0 && plain(parts[at - 1])) || undefined;
    for (const [place, marked] of parts[at].split("\n").entries()) {
      const line = plain(marked.replace(MARKUP, ""));
      const changesSpeaker = NEW_SPEAKER.test(line);
      if (place === 0 || changesSpeaker)
        captions.push({ lines: [], speaker, changesSpeaker, startTime: start / 1000, endTime: end / 1000 });
      if (line) captions[captions.length - 1].lines.push(line.replace(NEW_SPEAKER, ""));
    }
  }
  return captions.filter(({ lines }) => lines.length > 0);
}

function plain(text: string): string {
  return normalize(storable(decodeHTML(text)));
}

/** Each caption less the words that were still on the screen from the one before. */
function withoutRolling(captions: Caption[]): Caption[] {
  const words = captions.map(({ lines }) => lines.join(" ").split(" "));
  const overlaps = captions.map(({ speaker, startTime, lines }, at) => {
    const last = captions[at - 1];
    if (!last || last.speaker !== speaker || startTime - last.endTime > 1) return 0;
    const overlap = overlapOf(words[at - 1], words[at]);
    return overlap > 1 || lines[0] === last.lines.at(-1) || words[at - 1].length === 1 ? overlap : 0;
  });
  if (overlaps.filter((overlap) => overlap > 1).length < Math.max(2, MIN_SHARE_ROLLING * captions.length))
    return captions;
  return captions.map((caption, at) =>
    overlaps[at] === 0
      ? caption
      : { ...caption, changesSpeaker: false, lines: [words[at].slice(overlaps[at]).join(" ")] },
  );
}

function overlapOf(before: string[], after: string[]): number {
  for (let length = Math.min(before.length, after.length, MAX_WORDS_ON_SCREEN); length > 0; length--) {
    if (before.slice(-length).every((word, at) => word === after[at])) return length;
  }
  return 0;
}

/** Dots at the end of one caption and the start of the next only show that the sentence goes on. */
function withoutBridges(captions: Caption[]): Caption[] {
  const texts = captions.map(({ lines }) => lines.join(" "));
  const isBridged = (at: number) => /(?:\.\.\.|…)$/.test(texts[at - 1] ?? "") && /^(?:\.\.\.|…)/.test(texts[at] ?? "");
  return captions.map((caption, at) => {
    const text = isBridged(at) ? texts[at].replace(/^(?:\.\.\.|…) ?/, "") : texts[at];
    return { ...caption, lines: [isBridged(at + 1) ? text.replace(/ ?(?:\.\.\.|…)$/, "") : text] };
  });
}

/** Zoom and broadcasters write the name into the text, where it holds until someone else speaks. */
function withLabelsRead(captions: Caption[]): Caption[] {
  const lines = captions.flatMap((caption) => caption.lines.map((text, place) => ({ caption, text, place })));
  const rules = rulesFor(detectLanguage(lines.map(({ text }) => text).join("\n")));
  const rows = lines.map(({ caption, text }) => {
    const label = caption.speaker ? undefined : labelOf(text, rules);
    return { text, label: label?.speaker && !label.isTimed ? label : undefined };
  });
  const labelled = asNames(rows, rules, true);
  const isSung = (at: number) => /[♪♫]/.test(lines[at]?.text ?? "");
  let named: string | undefined;
  return lines.map(({ caption, text, place }, at) => {
    const label = labelled?.[at].label;
    // A song has no stops, and would run on into the speech around it.
    const changesSpeaker = (caption.changesSpeaker && place === 0) || isSung(at) !== isSung(at - 1);
    if (label || changesSpeaker || caption.speaker) named = label?.speaker;
    const said = collapseSpace(text.slice(label?.length).replace(SOUND, "")).trim();
    return { ...caption, changesSpeaker, speaker: caption.speaker ?? named, lines: [said] };
  });
}
