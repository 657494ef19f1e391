// What a message says, without its greeting, signature, disclaimers and the marks that clients leave in it.
import { endsInStop, LIST_ITEM } from "../punctuation.ts";
import { countWords, hasWords } from "../words.ts";
import type { MailLine } from "./headers.ts";

const anyOf = (phrases: string) => `(?:${phrases.trim().replace(/,\s+/g, "|")})`;

const HELLO = anyOf(`
  hi, hello, hey, hiya, dear, greetings, (?:good )?(?:morning|afternoon|evening), good day, to whom it may concern,
  (?:(?:em|anh|chị|tôi|mình) )?(?:xin |kính |thân )?chào, kính (?:gửi|thưa), thân gửi, thưa, hallo, guten tag,
  sehr geehrte[r]?, liebe[r]?, bonjour, hola, estimad[oa]s?, olá, ciao`);
const EVERYONE = anyOf(`
  all, both, everyone, everybody, there, again, team, folks, guys, friends, colleagues, sirs?, madam, and, or, &, anh, chị,
  em, bạn, ông, bà, cô, chú, thầy, các, cả nhà, mọi người, quý, khách(?: hàng)?, công ty, và`);
const ADDRESSEE = String.raw`(?:[ /](?:${EVERYONE}|\p{Lu}[\p{L}.'’-]*)){0,6}`;
const OPENS_WITH_HELLO = new RegExp(`^${HELLO}(?![\\p{L}-])`, "iu");
/** What follows that word where the message goes on in the same line. */
const REST_OF_GREETING = new RegExp(`^${ADDRESSEE}(?:[,!:.]| [–—-]) +`, "u");
const WHOLE_ADDRESSEE = new RegExp(`^,?${ADDRESSEE}(?:,${ADDRESSEE}){0,4} ?[!:.]*$`, "u");
/** "Owen,", "Owen/Mira -", "All:" or "Anh Nam ơi,". */
const CALL =
  /^\p{Lu}[\p{L}.'’-]*(?:(?:(?:,| and| &)? | ?\/ ?)\p{Lu}[\p{L}.'’-]*){0,2}(?: (?:ơi|thân mến|kính mến)[,!]?|,| [–—-])$|^(?:All|Team|Folks|Everyone):?$|^(?:Gửi) .{1,40},$/u;

const FAREWELL = anyOf(`
  (?:(?:with )?(?:(?:my |very |all the )?best|kind(?:est)?|warm(?:est)?|many) )?(?:regards|wishes|thanks), rgds, br, thx, best, all the best,
  cheers, (?:yours )?(?:sincerely|faithfully|truly)(?: yours)?, yours, respectfully, cordially, warmly, take care, love,
  (?:thanks|thank you)(?: (?:very |so )?much| a lot| again| all| both| in advance)?, (?:talk|speak|see you) soon,
  have a (?:good|great|nice|lovely) (?:day|weekend|week|evening),
  (?:(?:em|tôi|mình|anh|chị) )?(?:xin )?(?:(?:trân trọng|chân thành) )?(?:c[ảá]m ơn)(?: (?:anh|chị|em|bạn|nhiều|nhé|ạ|mọi người|cả nhà))*,
  trân trọng(?: kính chào)?, thân(?: ái| mến)?, kính thư, (?:mit )?(?:freundlichen|viele|beste) grü(?:ß|ss)en?, gruß,
  (?:bien )?cordialement, (?:un )?saludos?(?: cordiales)?, atentamente`);
const SIGN_OFF = new RegExp(`^${FAREWELL}(?:(?:,| and| &| và) ${FAREWELL})?(?![\\p{L}])[ ,.!/]*`, "iu");
const NAME =
  /^[-–—~*/ ]{0,3}(\p{Lu}[\p{L}.'’-]{0,24}(?: (?:(?:van|von|de|der|da|la) )?\p{Lu}[\p{L}.'’-]{0,24}){0,3})\*?(?:$| ?[|,(] ?\p{Lu}| [–—-] \p{Lu})/u;
const CONTACT =
  /\w@\w|https?:|\bwww\.|\+\d[\d ()]{6}|\d{3}[ .)-]{0,2}\d{3}[ .-]?\d{3}| \| |^(?:tel|phone|mobile|mob|cell|fax|e-?mail|web|[tmefw]|s?đt|điện thoại|di động|địa chỉ|đc) ?[:.]/iu;
const POSTSCRIPT = /^(?:P\.? ?P?\.?S\b|P\/[Ss]|N\.?B\b|T\.?B[.:]|Tái bút)/u;

/** A line that a client adds. */
const STAMP =
  /^(?:sent (?:from|via|with|using) (?=my |.*(?:outlook|mail|phone|ipad|android|galaxy|blackberry|mobile|superhuman))[\w.®™-]+(?: [\w.®™-]+){0,7}|get outlook for \w+|(?:được |đã )?gửi từ (?:\S+ ){0,4}(?:của tôi|iphone|ipad|outlook|android|windows)(?: \S+){0,3}|tải outlook (?:for|cho) \w+)(?: ?<\S+>)?\.?$|^\[(?:(?:image|cid|hình ảnh):[^\]]*|quoted text hidden|ẩn văn bản trích dẫn|external(?: email)?|snip|\.\.\.|…)\]$|^<(?:snip|\S+\.(?:png|jpe?g|gif|pdf))>$|^-+ ?end (?:of )?forwarded message ?-+$/iu;
const MAIL = `(?:e-?mail|message|communication|transmission)s?`;
const DISCLAIMER = new RegExp(
  anyOf(String.raw`
    ^(?:confidentiality|privacy|legal) (?:notice|note|statement|warning)\b, ^disclaimer:,
    \b(?:this|the) ${MAIL}\b[^.]{0,120}\b(?:confidential|privileged)\b.{0,200}\b(?:intended|privileged|recipients?|addressee|in error|disclos),
    \b(?:this|the) ${MAIL} (?:and|\(including|or) (?:any|all|its) (?:attachments?|files)\b[^.]{0,120}\b(?:confidential|privileged|intended),
    \bthis ${MAIL} (?:may contain|contains) (?:\S+ ){0,4}(?:confidential|privileged), ^this ${MAIL} is (?:strictly |private and )?confidential\.,
    \bthis ${MAIL}\b[^.]{0,80}\bintended (?:only|solely|exclusively)\b,
    \bif you are not (?:the|an) (?:intended|named) (?:recipient|addressee), \breceived? (?:this(?: ${MAIL})?|it) (?:in error|by mistake)\b.{0,120}\b(?:delete|notify|destroy),
    \b(?:views|opinions) (?:or \w+ )?(?:expressed|presented)\b[^.]{0,80}\b(?:not necessarily|those of the), \bbefore printing this\b, \bconsider the environment before\b,
    \b${MAIL} (?:has been|was) (?:scanned|checked) (?:for|by)\b, \baccepts? no (?:liability|responsibility) for any (?:loss|damage|virus),
    \b(?:is (?:a (?:limited )?company )?|^)registered in (?:england|scotland|ireland)\b.{0,60}\d{5}, ^registered office:,
    \b${MAIL} (?:originated|came|was sent) from (?:outside|an external), \bdo not click (?:on )?(?:any )?links or open attachments,
    ^you don.t often get email from\b, ^you(?: are|.re)? receiv(?:ed|ing) this (?:${MAIL} )?because\b, \bto unsubscribe\b(?:,| from| send| e-?mail| click| visit|:),
    \breply to this email directly\b, ^\S+ mailing list \S+@,
    (?:thư(?: điện tử)?|e-?mail|thông điệp) này[^.]{0,160}(?:bảo mật|thông tin mật|bí mật|(?:chỉ )?dành (?:riêng )?cho (?:những )?(?:người|cá nhân)),
    nếu (?:\S+ ){1,3}không phải (?:là )?người nhận, nhận (?:được )?(?:thư|e-?mail) này (?:do|vì) (?:nhầm|sơ suất|lỗi), nhận nhầm (?:thư|e-?mail) này,
    môi trường trước khi in, (?:thư|e-?mail) này (?:được gửi|đến) từ bên ngoài`),
  "iu",
);

/** Too weak a sign alone, but enough in the paragraph after a disclaimer. */
const LEGALESE = new RegExp(
  String.raw`\bth(?:is|e) ${MAIL}\b|\b(?:liability|prohibited|virus(?:es)?|privileged|recipients?|unauthori[sz]ed|regulated by|registered)\b|(?:thư|e-?mail) này|nghiêm cấm|chịu trách nhiệm`,
  "iu",
);

const MAX_SHORT_LINE = 100;
const MAX_WORDS_IN_GREETING = 8;
/** A line this long, with no way to reach its writer in it, is wrapped prose. */
const MIN_LENGTH_OF_PROSE = 60;
/** A bare "--" may also part two sections. */
const MAX_LINES_IN_SIGNATURE = 14;

export function isGreeting(text: string): boolean {
  if (text.length > MAX_SHORT_LINE) return false;
  const hello = OPENS_WITH_HELLO.exec(text)?.[0];
  if (!hello) return false;
  const rest = text.slice(hello.length);
  const isCall = /^[^,.!?]*[,:]$/.test(rest) && countWords(text) <= MAX_WORDS_IN_GREETING;
  return isCall || WHOLE_ADDRESSEE.test(rest) || /^ \p{L}+[!.]?$/u.test(rest);
}

export function isSignOff(text: string): boolean {
  const farewell = text.length <= MAX_SHORT_LINE ? SIGN_OFF.exec(text)?.[0] : undefined;
  if (!farewell) return false;
  const rest = text.slice(farewell.length);
  // "Thanks, Mira", but not "Best Buy" or "Thanks, Friday".
  return (
    !rest || (/[,.!] $|^(?:thank|c[ảá]m ơn)/iu.test(farewell) && NAME.exec(rest)?.[1] === rest.replace(/^[-–—~ ]+/, ""))
  );
}

/** Whether the lines have the mark above a signature, a client's stamp or a disclaimer. */
export function hasNotice(lines: string[]): boolean {
  return lines.some((text) => text === "--" || isStamp(text)) || DISCLAIMER.test(lines.join(" "));
}

export function isStamp(text: string): boolean {
  return text.length <= MAX_SHORT_LINE && STAMP.test(text);
}

export interface Body {
  /** Runs of lines with nothing left out between them. */
  passages: MailLine[][];
  /** The name that it is signed with. */
  signer?: string;
}

/** `stretches` are a message's lines, which quotations may part. `isKnown` tells the name of someone in the thread. */
export function readBody(stretches: MailLine[][], isKnown: (name: string) => boolean): Body {
  const body: Body = { passages: [] };
  for (const stretch of stretches) {
    const lines = withoutNotices(stretch);
    if (body.passages.length === 0) dropGreeting(lines, isKnown);
    body.signer = dropSignatures(lines, isKnown) ?? body.signer;
    let passage: MailLine[] = [];
    for (const line of [...lines, undefined]) {
      if (line && (line.text || passage.length > 0)) passage.push(line);
      if (line) continue;
      while (passage.at(-1)?.text === "") passage.pop();
      if (passage.some(({ text }) => hasWords(text))) body.passages.push(passage);
      passage = [];
    }
  }
  return body;
}

/** A line that is left out keeps its place. */
type Kept = (MailLine | undefined)[];

function withoutNotices(stretch: MailLine[]): Kept {
  const lines: Kept = stretch.map((line) => (isStamp(line.text) ? undefined : line));
  let [hasSpoken, followsDisclaimer] = [false, false];
  for (let first = 0, end = 0; first < lines.length; first = ++end) {
    while (hasWords(lines[end]?.text ?? "")) end++;
    // A rule parts paragraphs as a blank line does.
    if (/^(?:[-_=*~] ?){3,}$/.test(lines[end]?.text ?? "")) lines[end] = undefined;
    const paragraph = stretch.slice(first, end);
    if (paragraph.length === 0) continue;
    const whole = paragraph.map(({ text }) => text).join(" ");
    // A warning at the top stands above the message itself.
    const found: number = followsDisclaimer && LEGALESE.test(whole) ? 0 : whole.search(DISCLAIMER);
    followsDisclaimer = found >= 0 && hasSpoken;
    hasSpoken ||= found < 0;
    if (found < 0) continue;
    // With no blank line above it, a disclaimer begins on the last line that opens a sentence.
    let [start, offset] = [0, 0];
    for (const [at, { text }] of paragraph.entries()) {
      if (offset > found) break;
      const above = paragraph[at - 1]?.text ?? "";
      if (endsInStop(above) || above.length < MIN_LENGTH_OF_PROSE / 2) start = at;
      offset += text.length + 1;
    }
    // A message that is typed as one long line keeps its words, whatever it ends with.
    const before = found - paragraph.slice(0, start).reduce((length, { text }) => length + text.length + 1, 0);
    if (before <= 3 * MAX_SHORT_LINE) lines.fill(undefined, first + start, end);
  }
  return lines;
}

function dropGreeting(lines: Kept, isKnown: (name: string) => boolean): void {
  const at = lines.findIndex((line) => line?.text);
  const line = lines[at];
  if (!line) return;
  const isCall = (text: string) =>
    CALL.test(text) || (isKnown(text) && lines.slice(at + 1).some((below) => below?.text));
  if (isGreeting(line.text) || (line.text.length <= MAX_SHORT_LINE / 2 && isCall(line.text))) {
    lines[at] = undefined;
    return;
  }
  const hello = OPENS_WITH_HELLO.exec(line.text)?.[0] ?? "";
  const rest = hello && REST_OF_GREETING.exec(line.text.slice(hello.length, MAX_SHORT_LINE))?.[0];
  if (rest) lines[at] = { ...line, text: line.text.slice(hello.length + rest.length) };
}

/** Gives the name in the last. A signature runs from a farewell or a name up to the next prose, such as a postscript. */
function dropSignatures(lines: Kept, isKnown: (name: string) => boolean): string | undefined {
  const filled = lines.flatMap((line, at) => (line?.text ? { at, text: line.text } : []));
  const nameIn = (text = "") => (text.length <= MAX_SHORT_LINE && !isProse(text) ? NAME.exec(text)?.[1] : undefined);
  let signer: string | undefined;
  let said: string | undefined;
  let state: "text" | "signature" | "delimited" = "text";
  for (const [place, { at, text }] of filled.entries()) {
    const below = filled.slice(place + 1, place + 1 + MAX_LINES_IN_SIGNATURE);
    const name = isSignOff(text) ? undefined : nameIn(text);
    if (text === "--" && below.length < MAX_LINES_IN_SIGNATURE) state = "delimited";
    else if (state === "text" && isSignOff(text)) {
      // A "Thanks!" at the top closes nothing.
      if (said || nameIn(below[0]?.text)) state = "signature";
      if (said && /,/.test(text)) signer = nameIn(text.replace(SIGN_OFF, "")) ?? signer;
      lines[at] = undefined;
      continue;
    } else if (state === "text" && name && !/[:：]$/.test(said ?? "")) {
      const block = below.slice(
        0,
        Math.max(
          0,
          below.findIndex((line) => isProse(line.text)),
        ) || (isProse(below[0]?.text ?? "") ? 0 : undefined),
      );
      const closes = below.length === block.length || POSTSCRIPT.test(below[block.length].text);
      const standsApart = said !== undefined && (endsInStop(said) || !lines[at - 1]?.text);
      const isLone = below.length === 0 && !endsInStop(text) && !said?.endsWith("?") && !NAME.test(said ?? "");
      const isSigned =
        isKnown(name) ||
        /^[-–—~]\p{Lu}|^(?:\p{Lu}\.){1,2}$/u.test(text) ||
        isLone ||
        block.some((line) => CONTACT.test(line.text));
      if (closes && (said === undefined ? isKnown(name) && !endsInStop(text) : standsApart && isSigned))
        state = "signature";
    } else if (state === "signature" && (isProse(text) || (LIST_ITEM.test(text) && !name))) state = "text";
    if (state === "text" || (state === "delimited" && POSTSCRIPT.test(text))) {
      [said, state] = [text, "text"];
      continue;
    }
    if (name && (!signer || (isKnown(name) && !isKnown(signer)))) signer = name.replace(/\.$/, "");
    lines[at] = undefined;
  }
  return signer;
}

function isProse(text: string): boolean {
  if (POSTSCRIPT.test(text)) return true;
  const opening = text.slice(0, 3 * MAX_SHORT_LINE);
  const small = opening.match(/(?<!\S)\p{Ll}/gu)?.length ?? 0;
  if (small < 2 || 2 * small < countWords(opening) - 2) return false;
  if (CONTACT.test(opening)) return endsInStop(text) && small >= 5;
  return endsInStop(text) || /[:：]$/.test(text) || text.length >= MIN_LENGTH_OF_PROSE;
}
