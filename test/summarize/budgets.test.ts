import { expect, it } from "vitest";
import { analyze } from "../../src/summarize/analysis/analysis.ts";
import { select } from "../../src/summarize/select.ts";

const clusterOf = (sentences) => analyze({ documents: [{ title: "", language: "en", sentences }] });
const parameters = { beta: 0.5, gamma: 0.5, lambda: 0.6 };
const run = (sentences, unit, amount) =>
  select(clusterOf(sentences), { method: "LEXICAL_COVERAGE", budget: { unit, amount }, parameters });

const STORY = [
  "The river flooded the town of Orle on Monday.",
  "It covered the market square and the school.",
  "Engineers blamed a blocked drain under the bridge.",
  "They expect to clear the mud by Friday.",
];

it("lifts the mark from a dangling sentence once the sentence before it is picked", () => {
  const first = run(STORY, "sentences", 1).decisionOn(1).standing;
  const { picks, decisionOn } = run(STORY, "sentences", 4);
  expect(picks[0]).toBe(0);
  expect([first.flaws, decisionOn(1).standing.flaws]).toEqual([["PRONOUN"], []]);
  expect([first.isBarred, decisionOn(1).standing.isBarred]).toEqual([true, false]);
});

it("leaves the end of a cap unused rather than fill it with a scrap", () => {
  const sentences = [
    "The river flooded the town of Orle on Monday after a week of heavy rain in the hills.",
    "The flood in the town of Orle closed the school, the market and the only road over the river.",
    "Engineers in Orle blamed the flood on a blocked drain under the old bridge over the river.",
    "Rain is common in spring.",
  ];
  const tight = run(sentences, "words", 25);
  expect([tight.picks, tight.decisionOn(3).code]).toEqual([[0], "FILLER"]);
  expect(run(sentences, "ratio", 1).picks).toHaveLength(4);
});

it("never fills spare words with a notice, or picks a heading because nothing else fits", () => {
  const roomy = run([...STORY, "Subscribe to our newsletter for more."], "words", 100);
  expect([roomy.picks.length, roomy.decisionOn(4).code, roomy.notes[0].code]).toEqual([
    4,
    "FRAGMENT",
    "SHORT_OF_BUDGET",
  ]);
  const document = { title: "", language: "en", sentences: ["Flood report", STORY[0]], isHeading: [true, false] };
  const budget = { unit: "words", amount: 4 };
  const tight = select(analyze({ documents: [document] }), { method: "LEXICAL_COVERAGE", budget, parameters });
  expect([tight.picks, tight.notes[0].code]).toEqual([[1], "OVER_BUDGET"]);
});
