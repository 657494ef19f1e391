// What a mail client writes above a message: a block of fields, a line such as "On … wrote:", or a name and a date.
import type { Span } from "../spans.ts";

/** A line less the > marks that quote it. */
export interface MailLine extends Span {
  /** Trimmed, and as it reads. */
  text: string;
  depth: number;
  isIndented: boolean;
}

export interface Person {
  name?: string;
  /** In lower case. */
  address?: string;
}

export interface Header {
  /** An `attribution` or a `rule` stands above a quoted message. `fields` may, and a `byline` never does. */
  kind: "attribution" | "rule" | "fields" | "byline";
  /** The index of the first line after it. */
  end: number;
  /** Prose could not have it, so it shows that the text is mail. */
  isSure: boolean;
  author?: Person;
  /** Where there is just one. */
  recipient?: Person;
  subject?: string;
  time?: number;
}

const MAX_LINE_LENGTH = 400;
const MAX_LINES_IN_ATTRIBUTION = 6;
const MAX_NAME_LENGTH = 80;

const FIELDS = {
  from: "from|từ|người gửi|von|de|da|van|от|发件人|差出人",
  sent: "sent|đã gửi|gửi|gesendet|envoyé|enviado(?: el)?|enviada em|inviato|verzonden|отправлено|发送时间|送信日時",
  date: "date|ngày|ngày gửi|datum|fecha|data|дата|日期|日付",
  to: "to|đến|tới|người nhận|an|à|pour|para|a|aan|кому|收件人|宛先",
  cc: "b?cc|đồng gửi|kopie|копия|抄送",
  subject: "subject|chủ đề|tiêu đề|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|тема|主题|件名",
  other: String.raw`importance|priority|attachments?|organization|newsgroups|received|references|sender|trả lời|đính kèm|tệp đính kèm|[a-z]+(?:-[a-z\d]+)+`,
};
type FieldName = keyof typeof FIELDS;
const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];
/** Gmail's plain text puts stars around a label that was bold. */
const LABEL = String.raw`^\*{0,2}(?:${FIELD_NAMES.map((name) => `(?<${name}>${FIELDS[name]})`).join("|")})\*{0,2} ?[:：](?: ?\*{1,2})?`;
const FIELD = new RegExp(LABEL, "iu");

const RULE_WORDS =
  "original (?:message|appointment)|forwarded message|reply message|forwarded by .{1,120}|(?:thư|tin nhắn) (?:gốc|ban đầu|(?:đã |được )?chuyển tiếp)|ursprüngliche nachricht|weitergeleitete nachricht|message (?:d'origine|transféré)|mensaje (?:original|reenviado)|原始邮件";
const RULE = new RegExp(
  String.raw`^\*?[-_=]{2,} ?(?:${RULE_WORDS}) ?[-_=]{2,}\*?$|^(?:begin forwarded message|bắt đầu thư (?:được |đã )?chuyển tiếp):$`,
  "iu",
);
/** The line that opens a message in an mbox file. */
const ENVELOPE = /^From \S+ .*\d\d:\d\d.*\d{4}$/;

const WROTE =
  "wrote|writes|đã viết|viết|a écrit|schrieb|escribió|escreveu|ha scritto|geschreven|napisał\\(a\\)|написал(?:\\(а\\)|а)?|写道";
const ENDS_IN_WROTE = new RegExp(`^(.*?)[ ,]*(?:${WROTE}) ?[:：]$`, "iu");
/** German and Dutch put the verb before the name. */
const WROTE_BEFORE_NAME = /^((?:Am|Op) .*\d.*?) (?:schrieb|schreef) (.+):$/u;
const OPENS_ATTRIBUTION = /^(?:On|At|Vào|Ngày|Le|El|Em|Il|Am|Op|Dnia|在) /u;
/** Gmail's older form has no verb: "2013/7/20 Mira Holt <mira@example.org>". */
const DATE_AND_ADDRESS = /^(\d{4}[-/]\d\d?[-/]\d\d? .*@.*>):?$/;

const ADDRESS = /[\w.+'=-]{1,80}@[\w-]{1,63}(?:\.[\w-]{1,63})+/;
const CLOCK = /\b\d\d?:\d\d/;
const YEAR = /\b(?:19|20)\d\d\b|\b\d\d?[/.-]\d\d?[/.-]\d\d\b/;
/** Up to the end of the last time or date, with its zone. */
const THROUGH_DATE =
  /^.*(?:\d\d?:\d\d(?::\d\d)?(?: ?(?:[AaPp]\.?[Mm]\.?|SA|CH|Uhr|nachm\.|vorm\.)(?!\p{L}))?(?: ?\(?(?:GMT|UTC|[A-Z]{1,2}[SD]?T)(?![\p{L}]))?(?: ?[+-]\d\d?(?::?\d\d)?)?\)?|(?<!\p{L})(?:19|20)\d\d\b(?:[-/]\d\d?){0,2}|\b\d\d?[/.-]\d\d?[/.-]\d\d\b|alle \d\d?\.\d\d)[ ,]*/u;
const RECIPIENTS = /^(?:to:?|đến:?|tới:?) \S/i;

/** A quick test that lets most prose pass without being read by the line. */
export const MAY_HOLD_HEADER = new RegExp(
  String.raw`^[ \t\ufeff]*(?:>|\*{0,2}(?:${FIELDS.from.normalize("NFC")}|${FIELDS.from.normalize("NFD")})\*{0,2} ?[:：]|(?:to|đến|tới):? .{1,200}$(?<![.,]))|@[\w.-]+ ?>|(?:wrote|viết)(?::| -)|-----|^sent from|của tôi\s*$`,
  "imu",
);

export function headerAt(lines: MailLine[], at: number): Header | undefined {
  const { text } = lines[at];
  if (!text || (text.length > MAX_LINE_LENGTH && !FIELD.test(text))) return undefined;
  if (!RULE.test(text) && !ENVELOPE.test(text))
    return fieldsAt(lines, at) ?? attributionAt(lines, at) ?? bylineAt(lines, at);
  const fields = fieldsAt(lines, nextFilled(lines, at + 1), true);
  return { ...fields, kind: ENVELOPE.test(text) ? "fields" : "rule", end: fields?.end ?? at + 1, isSure: !!fields };
}

export function nextFilled(lines: MailLine[], from: number): number {
  let at = from;
  while (lines[at]?.text === "") at++;
  return at;
}

/** A block with no sender is given up after this many lines, so that a long list of labels is not read again from each. */
const MAX_LINES_BEFORE_SENDER = { atTop: 400, below: 12 };

function fieldsAt(lines: MailLine[], first: number, followsRule = false): Header | undefined {
  const values: Partial<Record<FieldName, string>> = {};
  const fieldAt = (at: number) => {
    const match = lines[at]?.depth === lines[first]?.depth ? FIELD.exec(lines[at]?.text ?? "") : null;
    const name = match && FIELD_NAMES.find((one) => match.groups?.[one]);
    // A second "From:" opens another message, and a second "Date:" is the body's own.
    const isRepeat = name && name !== "other" && name !== "cc" && name in values;
    return name && !isRepeat ? { name, value: lines[at].text.slice(match[0].length).trim() } : undefined;
  };
  const reach = first + MAX_LINES_BEFORE_SENDER[first === 0 ? "atTop" : "below"];
  let [end, last] = [first, undefined as FieldName | undefined];
  while (
    end < lines.length &&
    (end < reach || (values.from !== undefined && end < first + MAX_LINES_BEFORE_SENDER.atTop))
  ) {
    // A header that was copied from a page may have a blank line after each field.
    const skipsBlank = last && lines[end].text === "" && (fieldAt(end + 1)?.name ?? "other") !== "other";
    const at = skipsBlank ? end + 1 : end;
    const field = fieldAt(at);
    if (field) [values[field.name], last] = [field.value, field.name];
    else if (last && continuesField(lines, at, values[last] ?? "", fieldAt(at + 1) !== undefined))
      values[last] = `${values[last]} ${lines[at].text}`.trim();
    else break;
    end = at + 1;
  }

  const { from, sent, date, to, cc, subject } = values;
  const when = sent ?? date;
  if (!from || (when ?? to ?? subject) === undefined) return undefined;
  const hasAddress = ADDRESS.test(from.slice(0, MAX_LINE_LENGTH));
  // A memo and a ticket have "From:", "To:" and "Date:" too.
  const isFull = subject !== undefined && (sent !== undefined || CLOCK.test(when ?? "") || isReply(subject));
  if (!hasAddress && !followsRule && subject === undefined && sent === undefined) return undefined;
  return {
    kind: "fields",
    end,
    isSure: hasAddress || isFull,
    author: personIn(from),
    recipient: to && !cc && !/;|>,|@.*,|, .*,/.test(to.slice(0, MAX_LINE_LENGTH)) ? personIn(to) : undefined,
    subject,
    time: timeIn(when ?? ""),
  };
}

function continuesField(lines: MailLine[], at: number, value: string, fieldFollows: boolean): boolean {
  const { text, depth, isIndented } = lines[at];
  if (!text || depth !== lines[at - 1].depth || FIELD.test(text)) return false;
  const isFolded = isIndented && !lines[at - 1].isIndented;
  const listsPeople =
    /[;,<]$/.test(value) ||
    (value.includes("@") && ADDRESS.test(text.slice(0, MAX_LINE_LENGTH)) && /[>;,]$/.test(text));
  return fieldFollows || isFolded || listsPeople || (isIndented && !FIELD.test(lines[at - 1].text));
}

export function isReply(subject = ""): boolean {
  return /^(?:re|fwd?|aw|wg|tr|tl|ct|trả lời|chuyển tiếp) ?:/iu.test(subject);
}

/** A client wraps the line like any other, often inside the address. */
function attributionAt(lines: MailLine[], first: number): Header | undefined {
  const opens =
    (OPENS_ATTRIBUTION.test(lines[first].text) || lines[first].text.endsWith("<")) && /\d/.test(lines[first].text);
  let whole = "";
  for (let at = first; at < Math.min(lines.length, first + (opens ? MAX_LINES_IN_ATTRIBUTION : 1)); at++) {
    // Zoho sets it between rules, with no colon.
    const text = lines[at].text.replace(/^-{3,5} ?(On .* wrote) ?-{3,5}$/, "$1:");
    // What opened like one was then a sentence of the message.
    if (at > first && (OPENS_ATTRIBUTION.test(text) || /\p{Ll}{3}[.!?]$/u.test(whole))) return undefined;
    if (at > first && !lines[at - 1].text && text && !/^(?:<|mailto:|wrote:)/.test(text)) return undefined;
    whole = `${whole} ${text}`.trim();
    if (whole.length > MAX_LINE_LENGTH) return undefined;
    const said = /[:：>]$/.test(whole) && creditIn(whole);
    if (!said) continue;

    const [hasAddress, isTimed] = [ADDRESS.test(said), CLOCK.test(said) && YEAR.test(said)];
    const quotes = lines[first].depth > 0 || lines[nextFilled(lines, at + 1)]?.depth > lines[at].depth;
    const undressed = said.replace(new RegExp(ADDRESS, "g"), (address) => "@".repeat(address.length));
    const date = THROUGH_DATE.exec(undressed)?.[0] ?? "";
    // A sentence of the message may stand on the same line.
    if (/\p{Ll}{3}[.!?] (?:On|Vào) /u.test(date)) return undefined;
    const author = personIn(said.slice(date.length));
    const isName = (author.name?.split(" ").length ?? 0) <= 5 && !/^\p{Ll}\S* /u.test(author.name ?? "");
    if (
      !(isTimed && (hasAddress || isName)) &&
      !(hasAddress && (date || (isName && said.endsWith(">")))) &&
      !(quotes && isName)
    )
      return undefined;
    // "On 4 May 1922, Joyce wrote:" and "On May 4, 2020, at 9:12 a.m., Lee wrote:" are prose.
    const isSure = hasAddress || (isTimed && quotes && !/[ap]\.m\./.test(said));
    return { kind: "attribution", end: at + 1, isSure, author, time: timeIn(date) };
  }
  return undefined;
}

/** The date and the author that an attribution names. */
function creditIn(line: string): string | undefined {
  const [, date, name] = WROTE_BEFORE_NAME.exec(line) ?? [];
  if (date) return `${date} ${name}`;
  const said = (ENDS_IN_WROTE.exec(line) ?? DATE_AND_ADDRESS.exec(line))?.[1];
  // Thunderbird's "Mira Holt wrote on 04/05/2026 09:12:", and the Dutch verb around the name.
  // In any other language, a time and an address in brackets will do.
  const [, when, who] = /^(.*\d:\d\d)\P{Lu}*(\p{Lu}[^<>]*< ?\S+@\S+ ?>)[^<>.]{0,30}:$/u.exec(line) ?? [];
  return (
    said?.replace(/ heeft (.*) het volgende$/, " $1") ??
    (when ? `${when} ${who}` : undefined) ??
    /^(.+) wrote on (.*\d.*):$/.exec(line)?.slice(1).reverse().join(" ")
  );
}

/** As Gmail shows and prints a conversation: "Mira Holt <mira@example.org>", the date, and "to me". */
function bylineAt(lines: MailLine[], first: number): Header | undefined {
  const isShort = (at: number) => lines[at] !== undefined && lines[at].text.length <= MAX_LINE_LENGTH;
  const last = [first + 1, first + 2].find((at) => isShort(at) && RECIPIENTS.test(lines[at].text));
  if (last === undefined || !isShort(last - 1)) return undefined;
  const [, sender, rest] = /^([^<>\t]{1,80}(?:<[^<>]+>)?)(.*)$/.exec(lines[first].text) ?? [];
  const date = (last === first + 1 ? rest : lines[first + 1].text)?.trim() ?? "";
  const author = personIn(sender ?? "");
  const isNamed = author.address ?? /^\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*){0,4} ?$/u.test(sender ?? "");
  const isDate = date.length <= 60 && CLOCK.test(date) && /(?:\d|[AP]M|SA|CH|\))$/.test(date);
  if (!isNamed || !isDate || /[.!?]$/.test(lines[last].text)) return undefined;
  const end = /^cc:/i.test(lines[last + 1]?.text ?? "") ? last + 2 : last + 1;
  return {
    kind: "byline",
    end,
    isSure: !!author.address || /^(?:to me|đến tôi|tới tôi)\b/.test(lines[last].text),
    author,
  };
}

/** From "Mira Holt <mira@example.org>", "Holt, Mira [mailto:mira@example.org]" and the like. */
export function personIn(written: string): Person {
  const text = written.slice(0, MAX_LINE_LENGTH).replace(/^.* on behalf of /i, "");
  const address = ADDRESS.exec(text)?.[0].replace(/^'/, "");
  const name = text
    .split(/[<[(]|[^\s<[(]+@| via /, 1)[0]
    .replace(/^[\s"'“*,]+|[\s"'”*,]+$/g, "")
    .replace(/^(\p{Lu}[\p{L}'’-]+), (?!(?:Inc|Ltd|LLC|Jr|Sr|PhD|MD)\b)(\p{Lu}[\p{L}. -]*)$/u, "$2 $1")
    .replace(/\s+/g, " ");
  return { name: name.slice(0, MAX_NAME_LENGTH).toWellFormed() || undefined, address: address?.toLowerCase() };
}

/** Only to tell which of two messages is the later. A date such as 04/05/2026 can be read two ways, and is not. */
function timeIn(written: string): number | undefined {
  const date = written
    .slice(0, MAX_LINE_LENGTH)
    .replace(/^.*?(\d\d?) (?:tháng|thg) (\d\d?),? (?:năm )?(\d{4})/iu, "$3/$2/$1")
    .replace(/^On | (?:at|(?:vào )?lúc)(?= )|,/g, "")
    .replace(/\bSA\b|a\.m\./, "AM")
    .replace(/\bCH\b|p\.m\./, "PM")
    .trim();
  if (!/\d{4}/.test(date) || /\b\d\d?[/.]\d\d?[/.]\d{4}/.test(date)) return undefined;
  return Date.parse(/ [+-]\d{4}|GMT|UTC/.test(date) ? date : `${date} UTC`) || undefined;
}
