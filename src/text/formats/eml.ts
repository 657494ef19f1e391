import PostalMime, { type Email } from "postal-mime";
import { GistqlError } from "../../lib/errors.ts";
import { type Person, personIn } from "../mail/headers.ts";
import { readMails } from "../mail/thread.ts";
import type { Turn } from "../turns/turns.ts";
import { countWords } from "../words.ts";
import { decodeText, unreadable } from "./bytes.ts";
import { type Extract, storable } from "./extract.ts";
import { MAX_NESTING } from "./formats.ts";
import { readHtml } from "./html.ts";

const MAX_FORWARDS = 10;
const MAX_PARTS = 10_000;
const MAX_HEADER_MB = 2;
const PASSED_LIMITS: Record<string, string> = {
  EMAXNESTINGDEPTH: `nests its parts more than ${MAX_NESTING} deep`,
  EMAXPARTCOUNT: `has more than ${MAX_PARTS} parts`,
  EMAXHEADERSIZE: `has more than ${MAX_HEADER_MB} MB of headers`,
};
const BETWEEN_TURNS = "\n\n";
const USUAL_HEADER = /^(?:from|to|subject|date|received|message-id|mime-version|content-type)$/;
const BYTE_ORDER_MARK = /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;

/** What each person wrote in a mail, in the mails that it quotes and in those that it forwards. */
export async function readEml(source: string | Buffer): Promise<Extract> {
  // An editor may have saved it with a byte-order mark, or with a blank line at the top.
  const isResaved = typeof source !== "string" && BYTE_ORDER_MARK.test(source.toString("latin1", 0, 3));
  const raw = isResaved ? decodeText(source) : source;
  const email = await parse(
    typeof raw === "string" ? raw.trimStart() : raw.subarray(raw.findIndex((byte) => byte > 0x20)),
  );
  if (!email.headers.some(({ key }) => USUAL_HEADER.test(key))) {
    throw unreadable("has no mail headers; if it is a thread that was pasted as text, give its format as PLAIN");
  }

  const turns: Turn[] = [];
  const texts: string[] = [];
  for (const { lines, speaker, age } of readMails(await mailsIn(email, 0))) {
    const start = turns.length > 0 ? turns[turns.length - 1].end + BETWEEN_TURNS.length : 0;
    const text = lines
      .map((line) => (line.isIndented && line !== lines[0] && line.text ? "  " : "") + line.text)
      .join("\n");
    texts.push(text);
    turns.push({ start, end: start + text.length, speaker, age });
  }
  if (turns.length === 0) {
    const isEncrypted = email.attachments.some(({ mimeType }) => /pgp-encrypted|pkcs7-mime/.test(mimeType));
    throw unreadable(
      isEncrypted
        ? "is encrypted; save a copy that is not"
        : "holds no words in its body, and attachments are not read",
    );
  }
  const title = storable(email.subject?.trim() ?? "") || undefined;
  return { text: texts.join(BETWEEN_TURNS), title, headings: [], items: [], pages: [], turns, isWritten: true };
}

async function parse(raw: string | Uint8Array | ArrayBuffer): Promise<Email> {
  const limits = { maxNestingDepth: MAX_NESTING, maxPartCount: MAX_PARTS, maxHeadersSize: MAX_HEADER_MB * 2 ** 20 };
  try {
    // A forwarded mail is then parsed like the outer one, and not flattened into its text.
    return await PostalMime.parse(raw, { ...limits, forceRfc822Attachments: true });
  } catch (error) {
    const passed = PASSED_LIMITS[(error as { code?: string }).code ?? ""];
    throw passed ? new GistqlError("LIMIT_EXCEEDED", `${passed}, which is the limit`) : error;
  }
}

async function mailsIn(email: Email, depth: number): Promise<{ body: string; author: Person }[]> {
  if (depth > MAX_FORWARDS) {
    throw new GistqlError("LIMIT_EXCEEDED", `nests forwarded mails more than ${MAX_FORWARDS} deep, which is the limit`);
  }
  const { name = "", address = "" } = email.from ?? {};
  const mails = [{ body: storable(bodyOf(email)), author: personIn(storable(`${name} <${address}>`)) }];
  for (const { mimeType, content } of email.attachments) {
    if (mimeType === "message/rfc822") mails.push(...(await mailsIn(await parse(content), depth + 1)));
  }
  return mails;
}

/** What a client adds to plain text where the HTML has a link or a picture. */
const LINK_TARGET = / ?<(?:https?|mailto|tel):[^<>\s]{1,2000}>|\[cid:[^[\]\s]{1,200}\]/g;
/** A plain part with no more words may only point to the HTML. */
const MAX_WORDS_IN_STUB = 40;

/** Plain text is preferred, since every client marks its quotations there. */
function bodyOf({ text = "", html }: Email): string {
  const plain = text.replace(LINK_TARGET, "");
  const words = countWords(plain.trim());
  if (!html || words > MAX_WORDS_IN_STUB) return plain;
  const rich = textOfHtml(html);
  return words === 0 || (/\bhtml\b|\bbrowser\b|https?:/i.test(plain) && countWords(rich) > words) ? rich : plain;
}

const TAG_OR_LINE_END = /<(\/?)(!doctype|html|body|blockquote|pre|table|t[rhd]|tbody)\b([^<>]*)>|\n/gi;
/** Words that no mail has, which the HTML reader gives back as blocks of their own. */
const QUOTATION = { opens: "\ue000in", closes: "\ue000out" };

/** As a client would write it in plain text. The HTML reader is given a fragment, so that it looks for no article. */
function textOfHtml(html: string): string {
  const quotes: boolean[] = [];
  let [inPre, inHeader] = [false, false];
  const fragment = html.replace(TAG_OR_LINE_END, (tag: string, closing?: string, written = "", attributes = "") => {
    const name = written.toLowerCase();
    if (tag === "\n") return inPre ? "<br>" : tag;
    if (name === "blockquote") {
      // People also use the element to indent.
      if (!closing) quotes.push(/cite|quote/i.test(attributes));
      const isQuotation = closing ? quotes.pop() : quotes.at(-1);
      return isQuotation ? `<p>${closing ? QUOTATION.closes : QUOTATION.opens}</p>${tag}` : tag;
    }
    // Thunderbird sets quoted plain text as code, and a forwarded mail's header as a table.
    if (name === "pre") inPre = !closing;
    if (name === "pre") return `<${closing}div>`;
    if (name === "table" && !closing) inHeader = attributes.includes("moz-email-headers-table");
    if (!name.startsWith("t")) return "";
    if (!inHeader) return tag;
    inHeader = name !== "table" || !closing;
    return name === "table" || (name === "tr" && closing) ? "<br>" : " ";
  });

  const lines: string[] = [];
  let depth = 0;
  for (const { kind, text } of readHtml(fragment).blocks) {
    if (text === QUOTATION.opens || text === QUOTATION.closes)
      depth = Math.max(0, depth + (text === QUOTATION.opens ? 1 : -1));
    else
      for (const line of `${kind === "item" ? "• " : ""}${text}\n`.split("\n"))
        lines.push(`${">".repeat(depth)}${depth ? " " : ""}${line}`);
  }
  return lines.join("\n");
}
