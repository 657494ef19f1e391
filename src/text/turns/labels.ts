// How a line of a transcript or a chat says who speaks, and when.
import { rulesFor } from "../languages/index.ts";
import type { LanguageRules } from "../languages/rules.ts";
import { normalize, TERMINAL_CODE } from "../normalize.ts";
import { scoringWords } from "../words.ts";

export interface Label {
  /** Of the line, in characters. What follows is speech. */
  length: number;
  speaker?: string;
  /** It has a time of any kind. The two below are set only for one that counts from the start of a recording. */
  isTimed: boolean;
  startTime?: number;
  endTime?: number;
  /** Its time has a date, as every line of some chats' exports has. */
  isDated?: boolean;
  /** Its time, such as 10:32, could be a time of day. */
  mayBeClock?: boolean;
  /** It has no colon or time, and so is as often a tag or a term. */
  isWeak?: boolean;
}

const CLOCK = String.raw`\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?(?![\d:]\d)`;
const HALF_DAY = String.raw`(?:\s?(?:[AaPp]\.? ?[Mm]\.?|SA|CH)(?!\p{L}))`;
const DAY = String.raw`(?:\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?|Today|Yesterday|Hôm (?:nay|qua)|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6} \d{1,2}(?:st|nd|rd|th)?(?:, \d{4})?)`;
const RANGE_END = String.raw`\s{0,2}(?:-->|[-–])\s{0,2}(?<until>${CLOCK})`;
const TIME = String.raw`(?<day>${DAY},?\s(?:at |lúc )?)?(?<clock>${CLOCK})(?:${RANGE_END})?(?<half>${HALF_DAY})?(?<dayAfter>,?\s\d{1,2}/\d{1,2}/\d{2,4})?`;
const STAMP = String.raw`[[(]?${TIME}[\])]?`;
const NAME = String.raw`(?<name>[\p{L}#@~+][^:：()[\]<>"“”!?;=|*\t]{0,59}?(?: \([^:：]{1,100}\))?)`;
const BOLD = String.raw`(?:\*\*)?`;
const COLON = String.raw`${BOLD} ?(?::${BOLD}(?:\s+|$)|：\s*)`;
const DASH = String.raw`\s{1,8}(?:[-–—|]\s{1,4})?`;

/** The first that fits is taken. */
const FORMS = [
  // Zoom's chat: "09:15:22 From Ann Lee to Everyone:"
  String.raw`(?<wall>${CLOCK})\s{1,4}(?:From|Từ)\s{1,2}${NAME}(?:\s{1,2}(?:[Tt]o|đến)\s[^:]{1,80})?${COLON}`,
  // "[00:12] Ann: …", and WhatsApp's "12/03/2026, 09:15 - Ann: …"
  `${STAMP}${DASH}${BOLD}${NAME}${COLON}`,
  // IRC's "[10:32] <ann> …"
  String.raw`${STAMP}\s<[@+]?(?<name>[^\s<>]{1,30})>\s`,
  // Above the turn, in Teams: "[10:32 AM] Ann Lee"
  `${STAMP}${DASH}${NAME}$`,
  // "Ann (00:12): …", "Ann [00:12] …" and "Ann: [00:12] …"
  String.raw`${BOLD}${NAME}${BOLD}:?,?\s{1,4}[[(]${TIME}[\])](?:${COLON}|${BOLD}(?:\s+|$))`,
  // Above the turn, in Slack, Otter, Discord and Zoom's captions: "Ann Lee  10:32 AM"
  String.raw`${BOLD}\[?${NAME}\]?${BOLD},?${DASH}${TIME}:?$`,
  // WebVTT's voice tag, and "[SPEAKER_01] …"
  String.raw`<v(?:\.[\w.-]{1,40})? (?<name>[^<>]{1,60})>\s*`,
  String.raw`\[(?<name>speaker[ _]?\w{1,3}|SPEAKER[ _]?\w{1,3}|Speaker[ _]?\w{1,3})\]:?\s*`,
  `(?:>> ?)?${BOLD}${NAME}${COLON}`,
].map((form) => new RegExp(String.raw`^\u200e?${form}`, "u"));
/** "[Ann] …" and "Ann - …" */
const WEAK_FORM = /^(?:\[([^[\]]{1,40})\]|([^:[\]]{1,40}?) [-–—]) +(?=\S)/;
/** A cue's settings may follow its times. */
const TIME_ALONE = new RegExp(String.raw`^\u200e?${STAMP}(?:(?: [a-z]{4,8}:\S{1,20}){1,6}$|:?${DASH}|$)`, "u");
const MAX_LABEL_LENGTH = 240;
const MAX_WORDS = { name: 6, role: 4 };
const PARTICLE = /^(?:van|von|de[rnl]?|d[aiou]|la|le|al|bin|of|the|and|&|-)$/;
const PHONE_NUMBER = /^\+\d[\d ()-]{6,20}$/;

/** The label that a trimmed line opens with. It may yet be no more than a key, or a time in a schedule. */
export function labelOf(line: string, rules: LanguageRules): Label | undefined {
  const opening = line.slice(0, MAX_LABEL_LENGTH);
  if (!opening.includes("\x1b")) return labelIn(opening, rules);
  // A terminal's colours may stand anywhere in it, and count towards its length.
  const label = labelIn(opening.replace(TERMINAL_CODE, ""), rules);
  if (!label) return undefined;
  for (const { 0: code, index } of opening.matchAll(TERMINAL_CODE))
    if (index <= label.length) label.length += code.length;
  return label;
}

function labelIn(opening: string, rules: LanguageRules): Label | undefined {
  if (!/[:：]|^[<[]/.test(opening)) return weakLabelOf(opening, rules);
  for (const form of FORMS) {
    const match = form.exec(opening);
    if (!match?.groups) continue;
    const speaker = normalize(match.groups.name.replace(/[\u202a-\u202e]|^~\s?/g, ""));
    const label = { length: match[0].length, speaker, ...timeOf(match.groups) };
    // A chat names its members as their owner saved them, as in "mum ❤️".
    const isSure = (label.isDated && /[:：]\s*$/.test(match[0])) || /^<|>\s$/.test(match[0]);
    // With a time and no colon, "0:03 so we began" and "Meet me at 10:30" would pass for labels.
    const hasColon = /[:：]\**\s*$/.test(match[0]);
    const isSetApart =
      match[0].startsWith(match.groups.name) &&
      /^(?:\s\s|,?\s[[(]|\s—\s)/.test(match[0].slice(match.groups.name.length));
    const fits = isSure || (label.isTimed && !hasColon && !isSetApart ? isProperName(speaker) : mayBeName(speaker));
    if (fits && ((isSure && /\p{Ll}/u.test(speaker)) || !isField(speaker, rules))) return label;
  }
  const match = TIME_ALONE.exec(opening);
  return match?.groups ? { length: match[0].length, ...timeOf(match.groups) } : weakLabelOf(opening, rules);
}

function weakLabelOf(line: string, rules: LanguageRules): Label | undefined {
  const match = WEAK_FORM.exec(line);
  if (!match) return undefined;
  const speaker = normalize(match[1] ?? match[2]);
  const fits = isProperName(speaker) && !isField(speaker, rules);
  return fits ? { length: match[0].length, speaker, isTimed: false, isWeak: true } : undefined;
}

/** "Ann Lee", "Dr. van Dam" or "SPEAKER 2", as against "Sales rep", which could as well be the start of a sentence. */
export function isProperName(name: string): boolean {
  const words = wordsOf(name);
  const isPart = (word: string, at: number) =>
    /^[#@]?[\p{Lu}\p{Lo}]/u.test(word) || (at > 0 && (/^\d+$/.test(word) || PARTICLE.test(word)));
  return (
    words.length <= MAX_WORDS.name &&
    words.every(isPart) &&
    !/[.,。，]$|[:：!?！？]/.test(name) &&
    !/\p{Lo}{9}/u.test(name)
  );
}

function mayBeName(name: string): boolean {
  const isRole = wordsOf(name).length <= MAX_WORDS.role && !/[,，。]|\. \p{Ll}|\p{Lo}{9}/u.test(name);
  return isRole || isProperName(name) || PHONE_NUMBER.test(name);
}

function wordsOf(name: string): string[] {
  return name.replace(/ \(.*/, "").split(" ");
}

/** English keys turn up in any language. */
function isField(name: string, rules: LanguageRules): boolean {
  const spelling = scoringWords(name).join(" ");
  // "Jane Price" and "Product Owner" are people.
  const isFullName =
    /^\p{Lu}\p{Ll}+\.? (?:Price|Day|Good|Do|To|Link|Place|Owner)$/u.test(name) &&
    !/^(?:Unit|Total|Sale|Action|Task|Risk)/.test(name);
  return !isFullName && (rules.speech.fields.test(spelling) || rulesFor("en").speech.fields.test(spelling));
}

function timeOf({ clock, until, half, day, dayAfter, wall }: Record<string, string | undefined>) {
  const isDated = Boolean(day || dayAfter);
  if (!clock || half || isDated) return { isTimed: Boolean(clock || wall), isDated };
  const mayBeClock = !until && /^(?:0?[6-9]|1\d|2[0-3])(?::\d\d){1,2}$/.test(clock);
  return { isTimed: true, mayBeClock, startTime: secondsOf(clock), endTime: until ? secondsOf(until) : undefined };
}

function secondsOf(clock: string): number {
  const seconds = clock.split(":").reduce((total, part) => 60 * total + Number(part.replace(",", ".")), 0);
  return Math.round(1000 * seconds) / 1000;
}
