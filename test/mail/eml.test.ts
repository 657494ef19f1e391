import fc from "fast-check";
import { expect, it } from "vitest";
import { readFile } from "../../src/text/formats/read-file.ts";

const HEADERS = "From: Mira Holt <mira@example.org>\nSubject: North pier\nMIME-Version: 1.0\n";
const part = (type, body, more = "") => `Content-Type: ${type}\n${more}\n${body}\n`;
const multipart = (kind, ...parts) =>
  part(`multipart/${kind}; boundary=${kind}`, `${parts.map((one) => `--${kind}\n${one}`).join("")}--${kind}--`);
const readEml = (file) => readFile({ format: "EML", base64: Buffer.from(file).toString("base64") });

async function turnsOf(file) {
  const { text, turns } = await readEml(file);
  return turns.map(({ start, end, speaker, age }) => `${age} ${speaker}: ${text.slice(start, end)}`);
}

it("decodes words and charsets", async () => {
  const file = Buffer.from(
    `From: =?UTF-8?B?${Buffer.from("Lê Hà").toString("base64")}?= <ha@example.org>\r\nSubject: =?ISO-8859-1?Q?Caf=E9?=\r\n` +
      "Content-Type: text/plain; charset=windows-1252; format=flowed\r\n\r\nThe caf\xe9 costs \r\n\xa34.\r\n",
    "latin1",
  );
  expect(await turnsOf(file)).toEqual(["0 Lê Hà: The café costs £4."]);
  expect((await readEml(file)).title).toBe("Café");
});

it("reads one of two alternatives, and no attachment", async () => {
  const body = multipart(
    "alternative",
    part("text/plain", "The pier<https://example.org/pier> is shut."),
    part("text/html", "<p>The pier is shut.</p>"),
  );
  const attachment = part("text/plain", "Secret plans.", "Content-Disposition: attachment; filename=plans.txt\n");
  expect(await turnsOf(HEADERS + multipart("mixed", body, attachment))).toEqual(["0 Mira Holt: The pier is shut."]);
});

it("passes over a plain part that only points to the HTML", async () => {
  const html = part("text/html", "<p>The north pier is shut until the autumn.</p>");
  expect(
    await turnsOf(HEADERS + multipart("alternative", part("text/plain", "View this in a browser."), html)),
  ).toEqual(["0 Mira Holt: The north pier is shut until the autumn."]);
});

it.each([
  [
    "Gmail",
    `<div dir="ltr"><div>Hi Owen,</div><div><br></div><div>It opens in May.</div>-- <br><div class="gmail_signature">Mira Holt<br>Librarian</div></div>
    <div class="gmail_quote"><div class="gmail_attr">On Mon, 4 May 2026 at 09:12, Owen Pike &lt;<a href="mailto:o@example.org">o@example.org</a>&gt; wrote:<br></div>
    <blockquote class="gmail_quote">Is the pier shut?</blockquote></div>`,
  ],
  [
    "Outlook",
    `<!DOCTYPE html><html><head><style>p { margin: 0 }</style></head><body><p class=MsoNormal>It opens in May.<o:p></o:p></p><p>Regards,</p><p>Mira</p><hr>
    <div id="divRplyFwdMsg"><b>From:</b> Owen Pike &lt;o@example.org&gt;<br><b>Sent:</b> Monday, May 4, 2026 9:12 AM<br><b>To:</b> Mira Holt<br>
    <b>Subject:</b> Pier</div><div>Is the pier shut?</div></body></html>`,
  ],
  [
    "Apple Mail",
    `<html><body>It opens in May.<div><blockquote type="cite"><div>On 4 May 2026, at 09:12, Owen Pike &lt;o@example.org&gt; wrote:</div><br><div>Is the pier shut?</div></blockquote></div></body></html>`,
  ],
  [
    "Thunderbird",
    `<p>It opens in May.</p><div class="moz-cite-prefix">On 04/05/2026 09:12, Owen Pike wrote:<br></div>
    <blockquote type="cite"><pre class="moz-quote-pre">Hi Mira,\n\nIs the pier shut?\n</pre></blockquote>`,
  ],
  [
    "Thunderbird's forward",
    `<p>It opens in May.</p><div>-------- Forwarded Message --------<table class="moz-email-headers-table"><tbody>
    <tr><th>Subject: </th><td>Pier</td></tr><tr><th>From: </th><td>Owen Pike &lt;o@example.org&gt;</td></tr></tbody></table><br><br>Is the pier shut?</div>`,
  ],
])("reads a reply in HTML alone from %s", async (_, html) => {
  expect(await turnsOf(HEADERS + part("text/html; charset=utf-8", html))).toEqual([
    "0 Mira Holt: It opens in May.",
    "1 Owen Pike: Is the pier shut?",
  ]);
});

it("reads a mail that is forwarded whole, under its own author", async () => {
  const inner = `From: Owen Pike <o@example.org>\n${part("text/html", "<p>The pier is shut.</p>")}`;
  const forward = part("message/rfc822", inner, "Content-Disposition: attachment\n");
  expect(await turnsOf(HEADERS + multipart("mixed", part("text/plain", "Tell the crews."), forward))).toEqual([
    "0 Mira Holt: Tell the crews.",
    "1 Owen Pike: The pier is shut.",
  ]);
});

it("reads a file that an editor saved again", async () => {
  const file = `\ufeff\n${HEADERS}${part("text/plain", "The café is shut.")}`;
  for (const saved of [file, Buffer.from(file, "utf16le"), file.slice(1)]) {
    expect(await turnsOf(saved)).toEqual(["0 Mira Holt: The café is shut."]);
  }
});

const nested = (depth, wrapper) => Array.from({ length: depth }).reduce(wrapper, part("text/plain", "Deep."));

it.each([
  ["prose", "The pier is shut.", "BAD_USER_INPUT", "has no mail headers"],
  ["only an attachment", HEADERS + part("application/pdf", "JVBERi0="), "BAD_USER_INPUT", "holds no words"],
  ["an encrypted mail", HEADERS + part("application/pkcs7-mime", "AAAA"), "BAD_USER_INPUT", "is encrypted"],
  ["deep forwards", nested(12, (inner) => part("message/rfc822", inner)), "LIMIT_EXCEEDED", "more than 10 deep"],
  ["deep parts", nested(300, (inner, _, at) => multipart(`m${at}x`, inner)), "LIMIT_EXCEEDED", "more than 256 deep"],
])("refuses %s", async (_, file, code, problem) => {
  await expect(readEml(file)).rejects.toMatchObject({ code, problem: expect.stringContaining(problem) });
});

it("gives turns that tile its text, whatever the body is", async () => {
  const line = fc.oneof(
    fc.constantFrom(
      "",
      "> Yes.",
      ">> No.",
      "On 5/4/26 9:12 AM, Owen wrote:",
      "-- ",
      "Thanks,",
      "<blockquote type=cite>",
      "\0",
    ),
    fc.string({ unit: "grapheme" }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 20 }), fc.constantFrom("plain", "html"), async (lines, kind) => {
      const { text, turns } = await readEml(HEADERS + part(`text/${kind}`, ["We met.", "", ...lines].join("\n")));
      expect(turns.map(({ start, end }) => text.slice(start, end).trim()).join("\n\n")).toBe(text);
      expect(text.isWellFormed() && !text.includes("\0")).toBe(true);
    }),
  );
});
