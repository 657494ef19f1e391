// Each kind of fault that makes a summary read badly, on a text that invites it.
import { describe, expect, it } from "vitest";
import { planFrom } from "../../src/cli/eval.ts";
import { evaluate } from "../../src/evaluate/evaluate.ts";
import { useApi } from "../support/api.ts";
import { REFERENCES } from "../support/evaluation.ts";
import { asDocuments, floods, readExample } from "../support/examples.ts";

const api = useApi();
const FIELDS = `text notes { code } sentences { text documentIndex sentence { text } }
  candidates { nodes { picked sentence { text } standing { flaws } reason { code text } } }`;

const WEIR = `The weir at Orle collapsed on Monday, flooding 60 homes and closing the only road to the coast.
Engineers blamed rotten timbers that had not been inspected since 2011. Rebuilding the weir will take two years and cost £4 million.
Families from the flooded homes are staying in a school hall. Buses to the coast will take a route through the hills.
Farmers below the weir lost most of their winter wheat. Insurers expect claims of about £9 million.`.replaceAll(
  "\n",
  " ",
);

describe.each(["COVERAGE", "LEXICAL_COVERAGE"])("%s", (method) => {
  const summarize = (texts, options) =>
    api.summarize({ documents: asDocuments(...[texts].flat()), options: { method, ...options } }, FIELDS);
  const about = ({ candidates }, words) => candidates.nodes.find(({ sentence }) => sentence.text.includes(words));
  const BUDGETS = [{}, { sentences: 2 }, { sentences: 4 }, { words: 45 }, { words: 90 }];
  const underEachBudget = async (texts, check) => {
    for (const budget of BUDGETS) check(await summarize(texts, budget));
  };

  it("never lets one writer's “I” follow another document's subject", async () => {
    const texts = [
      `Clerk Ann Lee has accused Mayor Tom Bell of taking bribes from a gravel firm. Bell denies taking bribes from the firm.
        Police opened an inquiry into the bribes on Monday. A court will hear the case in May.`,
      "I took bribes from the gravel firm for Mayor Tom Bell for years. The gravel firm paid the bribes in cash each month.",
    ];
    await underEachBudget(texts, ({ text }) => expect(text).not.toMatch(/.I took/));
    expect(about(await summarize(texts, { words: 200 }), "I took")).toMatchObject({
      standing: { flaws: expect.arrayContaining(["WRONG_SUBJECT"]) },
      reason: { code: "NEEDS_CONTEXT" },
    });
  });

  it("gives a “he” or a bare quotation only after its own subject", async () => {
    const text = `Mayor Tom Bell closed the weir at Orle on Monday after a flood. Rain is expected again tonight.
      Engineer Sam Orr inspected it. He said that the mayor closed the weir at Orle too late to stop the flood.
      “The weir at Orle should have been closed before the flood.” Schools will stay shut until Friday.`;
    await underEachBudget(text, ({ text: summary }) => {
      expect(summary).not.toMatch(/(?<!inspected it\. )He said|(?<!stop the flood\. )“The weir/);
    });
    const pinned = await summarize(text, { sentences: 3, pin: [{ documentIndex: 0, index: 3 }] });
    expect(pinned.text).toContain("Engineer Sam Orr inspected it. He said");
    expect(about(pinned, "Sam Orr").reason.text).toMatch(/^Picked to lead into sentence 4 /);
  });

  it("brings the name that an answer's “She” stands for", async () => {
    const text = `${WEIR} Mary Orr has run the mill for years. She was born in Galway in 1961.`;
    const { text: answer } = await summarize(text, { query: "born in Galway", sentences: 2 });
    expect(answer).toBe("Mary Orr has run the mill for years. She was born in Galway in 1961.");
  });

  it("opens with the story, and introduces a surname or a definite phrase before it uses it", async () => {
    const text = `${WEIR} Surveyor Ines Vidal had warned about safety last spring. A petition was started on Tuesday.
      Vidal said that the weir at Orle collapsed and flooded 60 homes because of rotten timbers.
      The petition says that the weir at Orle must be rebuilt to protect the flooded homes.`;
    await underEachBudget(text, ({ text: summary }) => {
      expect(summary).toMatch(/^The weir at Orle collapsed/);
      if (summary.includes("Vidal said")) expect(summary).toContain("Ines Vidal");
      if (summary.includes("The petition")) expect(summary).toContain("A petition");
    });
    expect(about(await summarize(text), "Vidal said").standing.flaws).toContain("UNKNOWN_NAME");
  });

  it.each([
    ["a caption", "Engineer Sam Orr (left) inspects the collapsed weir at Orle and the flooded homes."],
    ["a caption that runs on", "The collapsed weir at Orle and the flooded homes on Monday However, nobody was hurt."],
    ["a credit", "The collapsed weir at Orle, which flooded 60 homes (Ines Vidal/Maren Post)"],
    ["a citation", "Orr, S. (2011) Rotten timbers in the weir at Orle, Maren Press, pp. 3-9."],
    ["a notice", "This article is protected by copyright, as is all our news of the weir at Orle."],
  ])("never quotes %s", async (_, debris) => {
    const text = WEIR.replace("Engineers", `\n\n${debris}\n\nEngineers`);
    for (const budget of [...BUDGETS, { words: 500 }]) {
      expect((await summarize(text, budget)).text).not.toContain(debris.slice(0, 25));
    }
  });

  it("passes over text that recurs across pages and has nothing to do with them", async () => {
    const notice = "Quality journalism depends on generous readers who value independent local voices.";
    const summary = await summarize(
      floods.map((flood) => `${notice}\n\n${flood}`),
      { words: 400 },
    );
    expect(summary.text).not.toContain("journalism");
    expect(about(summary, "journalism")).toMatchObject({
      reason: { code: "DEBRIS" },
      standing: { flaws: ["BOILERPLATE"] },
    });
  });

  it("says nothing twice, and calls a sentence a repeat only if it has nothing new", async () => {
    const other = `On Monday the Orle weir collapsed, closing the only coast road and flooding 60 homes.
      The weir at Orle collapsed on Monday, flooding 60 homes and killing 3 cows.`;
    await underEachBudget([WEIR, other], ({ text }) => expect(text.match(/collapsed/g)).toHaveLength(1));
    const summary = await summarize([WEIR, other], { sentences: 2, pin: [{ documentIndex: 0, index: 0 }] });
    expect(about(summary, "On Monday the").reason.code).toBe("REPEATS");
    expect(about(summary, "3 cows").reason.code).toBe("OUTSCORED");
    expect(about(await summarize(floods), "care home").reason.code).not.toBe("REPEATS");
  });

  it("does not mix in a document about something else, even beside only one other", async () => {
    const summary = await summarize(
      [floods[0], "A chess club has won its league. Players praised a young coach from Peru."],
      { words: 300 },
    );
    expect(summary.text).not.toMatch(/chess|coach/);
    expect(about(summary, "chess").reason.code).toBe("OTHER_STORY");
    expect(summary.notes).toEqual([{ code: "SHORT_OF_BUDGET" }]);
  });

  it("never ends on a lead-in whose items it has left out", async () => {
    const text =
      "Take two tablets daily with food. Children should never:\n- take two tablets daily\n- take tablets with food";
    for (const budget of [{}, { words: 12 }, { words: 90 }])
      expect((await summarize(text, budget)).text).not.toMatch(/:$/);
  });

  it("compresses a pick, keeps its exact slice, and counts only what it quotes", async () => {
    const slice = "ORLE (Maren Post) — The weir collapsed on Monday.[2]";
    const summary = await summarize(`${slice} Nobody has been reported hurt so far.`, { words: 5, strict: true });
    expect(summary.sentences).toMatchObject([{ text: "The weir collapsed on Monday.", sentence: { text: slice } }]);
    expect(summary.text).toBe("The weir collapsed on Monday.");
  });

  it("keeps a connective only after the sentence that it leans on", async () => {
    const text =
      "The weir at Orle collapsed on Monday. Officials promised a quick repair. But engineers expect two years of work.";
    const pin = (...indices) => ({ sentences: 2, pin: indices.map((index) => ({ documentIndex: 0, index })) });
    expect((await summarize(text, pin(1, 2))).text).toMatch(/repair\. But engineers/);
    expect((await summarize(text, pin(0, 2))).text).toMatch(/Monday\. Engineers expect/);
  });

  it("stops rather than add an idle sentence, unless a count was asked for", async () => {
    const text = `${WEIR.split(/(?<=2011\.)/)[0]} That is how it goes. We shall see. So it is, as ever.`;
    const [free, counted] = [await summarize(text), await summarize(text, { sentences: 3 })];
    expect([free.sentences.length, free.notes, counted.sentences.length]).toEqual([2, [], 3]);
    expect(["IDLE", "NEEDS_CONTEXT"]).toContain(about(free, "how it goes").reason.code);
    expect((await summarize(WEIR)).sentences).toHaveLength(3);
  });

  it("gives a paper's aim and findings, and a report's recommendation", async () => {
    const abstract = `Timber weirs are common on small rivers in the north. Timber weirs decay slowly, and inspection of timber weirs is costly.
      Many small rivers have never been surveyed. In this paper we study whether sound can reveal rot in timber weirs.
      Divers struck 120 beams with a steel hammer. Recordings were made over two summers. Our results show that pitch predicts rot with 94% accuracy.`;
    expect((await summarize(abstract)).text).toMatch(/In this paper.*94% accuracy\.$/);
    expect((await summarize(readExample("en/bus-report"))).text).toContain("We recommend");
  });

  it.each([
    [1, 1],
    [3, 3],
  ])("follows reviews of which %i in four complain", async (complaints, expected) => {
    const dishes = ["soup", "curry", "pizza", "salad", "steak", "coffee", "bread", "cake"];
    const praise = ["delicious", "excellent", "wonderful", "tasty", "superb", "amazing", "perfect", "lovely"];
    const blame = ["terrible", "awful", "bland", "stale", "greasy", "horrible", "nasty", "lousy"];
    const reviews = dishes.map((dish, at) =>
      at < 2 * complaints
        ? `My ${dish} tasted ${blame[at]} last night. Their ${dish} is always ${blame[at]} here.`
        : `My ${dish} tasted ${praise[at]} at lunch. Expect ${praise[at]} ${dish} every day.`,
    );
    const { sentences } = await summarize(reviews, { sentences: 4 });
    expect(sentences.filter(({ documentIndex }) => documentIndex < 2 * complaints)).toHaveLength(expected);
  });

  it("reads Vietnamese as well", { timeout: 900_000 }, async () => {
    const text = `(Báo Hải) - Ngày 12/10, đập Sông Lam bị vỡ, làm ngập 60 ngôi nhà và cắt đứt con đường duy nhất ra biển.
Đập Sông Lam bị vỡ làm ngập nhiều ngôi nhà - Ảnh: Hà Lê.
Ông Trần Văn Hiếu, trưởng trạm thủy lợi, đã đến kiểm tra vào buổi chiều.
Ông cho biết đập Sông Lam bị vỡ vì các cọc gỗ đã mục từ năm 2011.
Việc xây lại đập sẽ kéo dài hai năm và tốn khoảng 40 tỷ đồng.`;
    await underEachBudget(text, ({ text: summary }) => {
      expect(summary).toMatch(/^Ngày 12\/10/);
      expect(summary).not.toMatch(/Ảnh|(?<!buổi chiều\. )Ông cho biết/);
    });
  });
});

it("keeps ROUGE above a floor, and above that of the first sentences", { timeout: 900_000 }, async () => {
  const flags = { methods: "coverage,lexical-coverage,lead", protocols: "words", explain: "none" };
  const { files } = await evaluate(api.engine, await planFrom([REFERENCES], flags), { onProgress() {}, onNotice() {} });
  const rouge1 = Object.fromEntries(files[0].protocols[0].systems.map(({ name, rouge }) => [name, rouge.rouge1.f1]));
  expect(Math.min(rouge1.COVERAGE, rouge1.LEXICAL_COVERAGE)).toBeGreaterThan(Math.max(0.46, rouge1.LEAD));
});
