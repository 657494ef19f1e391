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
  ["It held 10<sup>6</sup>, 10^-3^ or 2<sup>k</sup> of H~2~O.", ["It held 10⁶, 10⁻³ or 2ᵏ of H2O."]],
  ["Take 2*3*4, or 10~20 and 30~40, or **5**0.", ["Take 2*3*4, or 10~20 and 30~40, or 50."]],
  ['Pay <del>£9</del><s>£8</s> ~£7~ <span style="display:none">£6 </span>**£5**.', ["Pay £5."]],
  [
    "Rain fell.\n\n<div hidden>\n\nA *secret*.\n\n- Another.\n\n</div>\n\nRoads closed.",
    ["Rain fell.", "Roads closed."],
  ],
  ["A <title> or <s> tag.\n\n<iframe src=a />\n\nRain <s>never</s> fell.", ["A or tag.", "Rain fell."]],
  [
    "| No. | Minute |\n|-|-|\n| 1 | The board voted to close the pier. |\n| 2 | Ferries will use the ~~east~~ south pier. |",
    ["The board voted to close the pier.", "Ferries will use the south pier."],
  ],
  [
    "| Who | Task |\n|-|-|\n| Ann | Move all of the ferries to the south pier before the first of June |",
    ["Move all of the ferries to the south pier before the first of June"],
  ],
  ["Rain fell.\n\n| Day | mm |\n|-|-|\n| Monday | 12 |", ["Rain fell."]],
])("reads the Markdown %j", async (source, blocks) => {
  expect(await blocksOf("MARKDOWN", source)).toEqual(blocks);
});

it.each([
  ["Rain fell &amp; roads closed.", ["Rain fell & roads closed."]],
  ["<div>One<br>two<br><br>Three</div><ul><li>Four<li>Five</ul>", ["One\ntwo", "Three", "Four", "Five"]],
  ['<p>It is 5 km<sup>2</sup>.<sup><a href="#n">[1]</a></sup></p><pre>code</pre><p hidden>No.</p>', ["It is 5 km²."]],
  ["<p>Rain fell.</p><table><tr><th>Day<td>It rained all day.</table>", ["Rain fell."]],
  ["<table><tr><th>Flood<td>The river may rise by two metres.<td>45</table>", ["The river may rise by two metres."]],
  ["He said <q>no way</q>.", ["He said “no way”."]],
  [`<table><tr><td>${"Rain fell. ".repeat(15)}</table>`, ["Rain fell. ".repeat(15).trim()]],
  ["<!doctype html><title>Wet</title><nav>Home</nav><p>Rain fell.<footer>Ours.</footer>", ["Rain fell."]],
  ["10<sup>2.5</sup>, 10<sup>–3</sup>, 2<sup>n+1</sup> and 4<sup>th</sup>.", ["10^2.5, 10⁻³, 2ⁿ⁺¹ and 4th."]],
  ["CO<sub>2</sub>, 101<sub>2</sub>, log<sub>2</sub>8 and 3<sup>1</sup>/<sub>2</sub>.", ["CO2, 101₂, log₂8 and 3¹/₂."]],
  ['It ended in 2019<a href="#n"><sup>4</sup></a>, they said.<sup>1,2</sup>', ["It ended in 2019, they said."]],
  ["<sup>Prices include 5% tax.</sup> It is 10<sup>6.</sup>", ["Prices include 5% tax. It is 10⁶."]],
  ["<style>.c3{vertical-align:super}</style>10<span class=c3>6</span> cells.", ["10⁶ cells."]],
  [
    "Add <math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac><mo>×</mo><msup><mn>10</mn><mn>6</mn></msup></math>.",
    ["Add 3 1/2×10⁶."],
  ],
  ['Add <span style="display:none"><math><msqrt><mn>2</mn></msqrt></math></span><img aria-hidden=true>.', ["Add √2."]],
])("reads the HTML %j", async (source, blocks) => {
  expect(await blocksOf("HTML", source)).toEqual(blocks);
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
