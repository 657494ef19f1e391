import { expect, it } from "vitest";
import { splitDocument } from "../../src/text/split-document.ts";
import { blocksOf, extract } from "./samples.ts";
import { docxOf } from "./write-files.mjs";

async function headingsOf(format, bytes) {
  const found = await extract(format, bytes);
  const { spans, isHeading } = splitDocument({ ...found, structure: found, isExtracted: true });
  return spans.filter((_, at) => isHeading[at]).map(({ start, end }) => found.text.slice(start, end));
}

it.each([
  [
    "A *wet* [day](http://a.b) with `snow_1` &amp; \\*hail\\*.[^1] ![x](y.png)\n\n[^1]: A note.",
    ["A wet day with snow_1 & *hail*."],
  ],
  ["> [!NOTE]\n> Rain\n> fell ~~twice~~ <b>once</b>.", ["Rain fell once."]],
  ["- [Rain](#rain)\n- [x] Boots\n\n1. Coats\n\n## Rain {#rain}\n\n    code\n\n$$\nx\n$$", ["Boots", "Coats", "Rain"]],
  ['+++\ndraft = true\n+++\n<!-- A remark. -->\n<p align="center">Rain fell.</p>', ["Rain fell."]],
  ["東京では朝から\n雨です。", ["東京では朝から雨です。"]],
])("reads the Markdown %j", async (source, blocks) => {
  expect(await blocksOf("MARKDOWN", source)).toEqual(blocks);
});

it.each([
  ["Rain fell &amp; roads closed.", ["Rain fell & roads closed."]],
  ["<div>One<br>two<br><br>Three</div><ul><li>Four<li>Five</ul>", ["One\ntwo", "Three", "Four", "Five"]],
  ['<p>It is 5 km<sup>2</sup>.<sup><a href="#n">[1]</a></sup></p><pre>code</pre><p hidden>No.</p>', ["It is 5 km²."]],
  ["<p>Rain fell.</p><table><tr><th>Day<td>It rained all day.</table>", ["Rain fell."]],
  [`<table><tr><td>${"Rain fell. ".repeat(15)}</table>`, ["Rain fell. ".repeat(15).trim()]],
  ["<!doctype html><title>Wet</title><nav>Home</nav><p>Rain fell.<footer>Ours.</footer>", ["Rain fell."]],
])("reads the HTML %j", async (source, blocks) => {
  expect(await blocksOf("HTML", source)).toEqual(blocks);
});

it.each([
  ["windows-1252", "\x93Caf\xe9\x94", "“Café”"],
  ["shift_jis", "\x89\x4a", "雨"],
])("reads a page in %s", async (charset, bytes, text) => {
  const page = `<html><head><meta charset="${charset}"></head><body><p>${bytes}</p></body></html>`;
  expect(await blocksOf("HTML", Buffer.from(page, "latin1"))).toEqual([text]);
});

it("keeps a title that only the file names out of the text", async () => {
  const expected = { title: "Storm: the cost", text: "Rain fell." };
  expect(await extract("MARKDOWN", '\ufeff---\r\ntitle: "Storm: the cost"\r\n---\r\nRain fell.')).toMatchObject(
    expected,
  );
  expect(await extract("HTML", "<html><head><title>Storm: the cost</title></head><body>Rain fell.")).toMatchObject(
    expected,
  );
});

it("knows a heading by its markup or its look, and takes no item or comment for one", async () => {
  const prose = "Rain fell all day. Roads closed. Schools shut early. Nobody was hurt.";
  const source = `## Part one. The flood.\n\n- Boots\n\n${prose}\n\n\`\`\`\n# Code\n\`\`\`\n\n**The cost**\n\n${prose}`;
  const expected = ["Part one. The flood.", "The cost"];
  expect(await headingsOf("MARKDOWN", source)).toEqual(expected);
  const docx = await docxOf([{ text: expected[0], style: "Heading1" }, prose, "The cost", prose]);
  expect(await headingsOf("DOCX", docx)).toEqual(expected);
});

it.each([
  ["Floods in the valley\nThe river rose. Roads closed.", "Floods in the valley"],
  ["Floods\n\nThe river rose.", "Floods"],
  ["Introduction\n\nThe river rose.\n\nCosts\n\nRoads closed.", undefined],
  ["The river rose. Roads closed.", undefined],
])("finds the title of %j", (text, title) => {
  expect(splitDocument({ text }).title).toBe(title);
});
