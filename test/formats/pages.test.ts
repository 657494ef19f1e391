import { expect, it } from "vitest";
import { readFile } from "../../src/text/formats/read-file.ts";
import { blocksOf, fileOf, report } from "./samples.ts";

const paragraphs = report.split("\n\n").filter((text) => text.endsWith("."));
const prose = paragraphs.map((text) => `<p>${text}</p>`).join("");
const article = `<article>${prose}</article>`;
const cookies = "<p>We and our partners use cookies, to improve this site and to measure what you read.</p>";
const pageOf = (body, head = "") => `<!doctype html><html><head>${head}</head><body>${body}</body></html>`;

it.each([
  ["after the body's end", `<html><body><p></p></body>${article}</html>`],
  ["after an empty page's end", `<html><head></head><body></body></html>${article}`],
  ["in a head that is never closed", `<html><head><title>News</title>${article}`],
  ["behind a dialog", pageOf(`<div aria-hidden="true">${article}</div><div role="dialog">${cookies}</div>`)],
  ["behind a banner", pageOf(`<div aria-hidden="true">${prose}</div><div class="cookie-banner">${cookies}</div>`)],
  [
    "that React streams",
    pageOf(`<main><!--$?--><template id="B:0"></template><p>The story is loading.</p><!--/$--></main>
      <div hidden id="S:0"><article><template id="P:1"></template></article></div><div hidden id="S:1">${prose}</div>`),
  ],
  ["that a script shows once it is loaded", pageOf(`<div id="app" style="display:none">${article}</div>`)],
  ["that fades in", pageOf(`<div style="opacity:0">${prose}</div>`, "<style>body{visibility:hidden}</style>")],
  [
    "that only wide screens show",
    pageOf(
      `<div class="a b">${prose}</div>`,
      "<style>@media (min-width:9em){.b{display:block}}.a{display:none}</style>",
    ),
  ],
  ["that only wide screens show, by Tailwind's classes", pageOf(`<div class="hidden md:block">${prose}</div>`)],
  ["in a shadow root", pageOf(`<news-story><template shadowrootmode="open">${article}</template></news-story>`)],
  ["in XHTML", `<?xml version="1.0"?><html><head><title/><script src="a"/></head><body>${article}</body></html>`],
  ["whose classes sound like a part", pageOf(`<div class="post gallery comments-open">${prose}</div>`)],
])("reads an article %s", async (_, page) => {
  expect(await blocksOf("HTML", page)).toEqual(paragraphs);
});

it.each([
  "<span hidden>£900 </span>",
  '<span aria-hidden="true">£900 </span>',
  '<span style="color:red; DISPLAY: none !important">£900 </span>',
  '<span style="visibility:hidden">£900 </span>',
  '<span style="font-size:0px">£900 </span>',
  '<span style="opacity:0">£900 </span>',
  '<span style="color: transparent">£900 </span>',
  '<span style="color:white; background-color: #FFFFFF">£900 </span>',
  '<span style="position:absolute;left:-9999px">£900 </span>',
  '<span style="position:absolute;top:-9999px">£900 </span>',
  '<span style="position:absolute;clip:rect(1px, 1px, 1px, 1px)">£900 </span>',
  '<span style="clip-path:inset(50%)">£900 </span>',
  '<span style="text-decoration:underline line-through">£900 </span>',
  '<span class="sr-only">£900 </span>',
  '<span class="note gone">£900 </span>',
  '<span class="hidden">£900 </span>',
  '<span style="display:inline-block;max-height:0;overflow:hidden">£900 </span>',
  '<span id="old">£900 </span>',
  "<del>£900 </del>",
  "<template>£900 </template>",
])("never quotes %s", async (unseen) => {
  const css = "<style>.note{display:inline} b, span.gone{display:none} #old{text-decoration:line-through}</style>";
  const sentence = `<p>The rent is ${unseen}£850.</p>`;
  expect(await blocksOf("HTML", pageOf(sentence + prose, css))).toEqual(["The rent is £850.", ...paragraphs]);
  expect(await blocksOf("HTML", css + sentence)).toEqual(["The rent is £850."]);
  expect(await blocksOf("MARKDOWN", `${css}\n\nThe rent is ${unseen}£850.`)).toEqual(["The rent is £850."]);
});

it.each(['<div id="cookie-consent">', '<div class="cookies"><button>Accept</button>'])(
  "reads an article that is shorter than the notice %s before it",
  async (notice) => {
    const page = pageOf(
      `<main aria-hidden="true"><p>The pier closed today.</p></main>${notice}${cookies.repeat(3)}</div>`,
    );
    expect(await blocksOf("HTML", page)).toEqual(["The pier closed today."]);
  },
);

it("leaves out a hidden part that is longer than what is shown", async () => {
  expect(await blocksOf("HTML", pageOf(`<p>Rain fell.</p><div hidden>${prose}</div>`))).toEqual(["Rain fell."]);
});

it("leaves out what stands in an article but is no part of it", async () => {
  const sentence = '<p>On <span class="date">5 May</span>, <a rel="author" href="/a">Ann Lee</a> wrote to us.</p>';
  const page = pageOf(`<article><div>Updated on 5 May</div>${sentence}
    <div class="photoCaption"><p>The library is seen from the square, on a wet evening in May.</p></div>
    <p><b>Read more:</b> <a href="/pool">The pool will open later too</a></p>${prose}
    <div class="newsletter-box"><p>Our letter brings you the best of the town, every day.</p></div>
    <h2>More stories</h2><ul><li><a href="/a">The pier closes</a></ul></article>`);
  expect(await blocksOf("HTML", page)).toEqual(["On 5 May, Ann Lee wrote to us.", ...paragraphs]);
});

it("keeps short lines that are the text, or a list under a colon", async () => {
  const lines = ["The rain in May", "Fell all the day"];
  const html = lines.map((line) => `<p>${line}</p>`).join("");
  expect(await blocksOf("HTML", pageOf(`${html}<p>It stopped.</p>`))).toEqual([...lines, "It stopped."]);
  expect(await blocksOf("HTML", pageOf(`${prose}<p>They sang:</p>${html}`))).toEqual([
    ...paragraphs,
    "They sang:",
    ...lines,
  ]);
});

const LATE = `<!-- ${"x".repeat(2000)} -->`;

it.each([
  ["windows-1252", '<meta charset="windows-1252">', "\x93Caf\xe9\x94", "“Café”"],
  ["Shift JIS", '<meta charset="shift_jis">', "\x89\x4a", "雨"],
  ["a charset that is declared late", `${LATE}<meta charset="windows-1251">`, "\xc4\xe0", "Да"],
  ["a late pragma", `${LATE}<meta http-equiv="Content-Type" content="text/html; charset=gbk">`, "\xd3\xea", "雨"],
  ["UTF-8 with a stray byte", '<meta charset="utf-8">', "Rain \xff fell.", "Rain � fell."],
  ["undeclared UTF-8 with a stray byte", "", "Caf\xc3\xa9 \xff shut.", "Café � shut."],
  ["undeclared windows-1252", "", "The caf\xe9 pays \xa3300.", "The café pays £300."],
])("reads a page in %s", async (_, head, bytes, text) => {
  expect(await blocksOf("HTML", Buffer.from(pageOf(`<p>${bytes}</p>`, head), "latin1"))).toEqual([text]);
});

it("puts a given charset before the page's own, and a byte-order mark before both", async () => {
  const textOf = async (bytes) => (await readFile({ ...fileOf("HTML", bytes), charset: "windows-1251" })).text;
  expect(await textOf(Buffer.from('<meta charset="utf-8">\xc4\xe0', "latin1"))).toBe("Да");
  expect(await textOf("\ufeffДа")).toBe("Да");
});
