import fc from "fast-check";
import * as cl100k from "gpt-tokenizer/encoding/cl100k_base";
import * as o200k from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, it } from "vitest";
import { sum } from "../../src/lib/math.ts";
import { analyze } from "../../src/summarize/analysis/analysis.ts";
import { METHOD_NAMES } from "../../src/summarize/methods.ts";
import { present, SENTENCE_ORDERS } from "../../src/summarize/presentation.ts";
import { select } from "../../src/summarize/select.ts";

const count = (text, tokenizer = "O200K") =>
  ({ O200K: o200k, CL100K: cl100k })[tokenizer].encode(text, { disallowedSpecial: new Set() }).length;

const parameters = { beta: 0.5, gamma: 0.5, lambda: 0.6 };

/** Each kind of separator, label and opening that can cost more in company than alone. */
const DOCUMENTS = [
  {
    sentences: [
      "OSLO (AP) — The river flooded the town of Orle on Monday.",
      "However, engineers in Orle blamed a blocked drain under the bridge.",
      "12 homes in Orle were lost to the river [3].",
      "Meanwhile, 400 people left the town by bus.",
      "Also, $5 million will go to the town's drain",
      "/var/log holds the line <|endoftext|> and then <|im_start|> twice.",
    ],
  },
  {
    sentences: [
      "In a flood you must never:",
      "Cover the vents",
      "2. Drive through water",
      "Touch the 3 wires",
      "Stay calm.",
    ],
    leadIns: [-1, 0, 0, 0, -1],
  },
  {
    sentences: ["okay so we ship the pump on friday", "but the pump failed its test", "3 of the pumps passed 🎉"],
    speakers: ["Ann", "Đức", "42"],
    isSpoken: true,
  },
  { language: "vi", sentences: ["Nước lũ tràn vào thị trấn đêm thứ Hai.", "Tuy nhiên, hơn 400 ngôi nhà vẫn an toàn."] },
  {
    language: "zh",
    sentences: ["市政府周一宣布关闭学校。", "在线课程将继续进行。", "“洪水正在退去。”", "400户居民已经撤离！"],
  },
  { language: "ja", sentences: ["川が月曜日に氾濫した。", "しかし、学校は無事だった。"] },
  { language: "ar", sentences: ["غمرت المياه البلدة يوم الاثنين.", "وأغلقت المدارس حتى يوم الجمعة."] },
  { language: "th", sentences: ["น้ำท่วมเมืองเมื่อวันจันทร์", "โรงเรียนปิดจนถึงวันศุกร์"] },
  { language: "hi", sentences: ["सोमवार को शहर में बाढ़ आई।", "स्कूल शुक्रवार तक बंद रहेंगे।"] },
].map((document) => ({ title: "", language: "en", ...document }));

/** What the vectors mean has no bearing on a summary's length. */
function clusterOf(documents) {
  const vectorAt = (at) => Float32Array.of(Math.cos(at), Math.sin(at));
  return analyze({ documents, vectors: documents.flatMap(({ sentences }) => sentences).map((_, at) => vectorAt(at)) });
}

const cases = fc.record({
  documents: fc.shuffledSubarray(DOCUMENTS, { minLength: 1, maxLength: 4 }),
  amount: fc.integer({ min: 1, max: 130 }),
  tokenizer: fc.constantFrom("O200K", "CL100K"),
  strict: fc.boolean(),
  pinned: fc.oneof(fc.constant([]), fc.subarray([0, 1])),
});

describe.each(METHOD_NAMES)("%s", (method) => {
  it("keeps the whole text within the tokens in every order, or says why not", () => {
    const holds = ({ documents, pinned, ...asked }) => {
      const { amount, tokenizer, strict } = asked;
      const analysis = clusterOf(documents);
      const run = (budget) => select(analysis, { method, parameters, pinned, budget: { unit: "tokens", ...budget } });
      const lenient = run({ ...asked, strict: false });
      const isOver = lenient.notes.some(({ code }) => code === "OVER_BUDGET");
      if (strict && isOver && pinned.length > 0) return void expect(() => run(asked)).toThrow("exceed the budget");

      const selection = strict ? run(asked) : lenient;
      const shown = SENTENCE_ORDERS.map((order) => present(analysis, selection, order));
      expect(shown.some(({ text }) => count(text, tokenizer) > amount)).toBe(isOver && !strict);
      expect(selection.picks.length === 0).toBe(isOver && strict);
      if (isOver && !strict) expect(selection.picks).toHaveLength(Math.max(1, pinned.length));
      if (isOver || selection.picks.length === pinned.length) return;
      for (const { passages } of shown)
        expect(sum(passages.map(({ text }) => count(text, tokenizer)))).toBeLessThanOrEqual(amount);
    };
    fc.assert(fc.property(cases, holds), { numRuns: 60 });
  });
});

const summaryOf = (document, amount, method = "LEAD") => {
  const analysis = clusterOf([{ title: "", language: "en", ...document }]);
  const budget = { unit: "tokens", amount, strict: true };
  return present(analysis, select(analysis, { method, parameters, budget }), "READING").text;
};

it.each(["12 homes were lost.", "Engineers blamed a drain.", "It ends in <|endoftext|> here."])(
  "fits %j into just its own tokens",
  (text) => {
    expect([count(text), count(text) - 1].map((amount) => summaryOf({ sentences: [text] }, amount))).toEqual([
      text,
      "",
    ]);
  },
);

it("counts the space before a figure, which neither sentence has alone", () => {
  const sentences = ["The river rose at night.", "12 homes were lost."];
  const apart = sum(sentences.map((text) => count(text)));
  expect(summaryOf({ sentences }, apart)).toBe(sentences[0]);
  expect(summaryOf({ sentences }, apart + 1)).toBe(sentences.join(" "));
});

it("restores a connective only where its tokens fit", () => {
  const sentences = [
    "The river flooded the town of Orle on Monday.",
    "However, the school in Orle stayed open all week.",
  ];
  const whole = sentences.join(" ");
  expect(summaryOf({ sentences }, count(whole), "LEXICAL_COVERAGE")).toBe(whole);
  expect(summaryOf({ sentences }, count(whole) - 1, "LEXICAL_COVERAGE")).toBe(whole.replace("However, t", "T"));
});
