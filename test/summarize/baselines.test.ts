import { describe, expect, it } from "vitest";
import { range } from "../../src/lib/collections.ts";
import { sum } from "../../src/lib/math.ts";
import { analyze } from "../../src/summarize/analysis/analysis.ts";
import { select } from "../../src/summarize/select.ts";
import { expectNear } from "../support/assertions.ts";
import { example } from "../support/worked-example.ts";

const clusterOf = (...texts) =>
  analyze({ documents: texts.map((sentences) => ({ title: "", language: "en", sentences })) });
const run = (analysis, method, amount = 3, seed = undefined) =>
  select(analysis, { method, budget: { unit: "sentences", amount }, seed });
function scoresOf(analysis, method) {
  const { scoreOf } = run(analysis, method);
  return analysis.sentences.map((_, index) => scoreOf(index).score);
}

const ferryTexts = example.documents.map(({ sentences }) => sentences);
const ferry = clusterOf(...ferryTexts);

it("PACSUM has the worked example's scores", () => {
  expectNear(scoresOf(ferry, "PACSUM"), example["PACSUM scores"]);
  expect(run(ferry, "PACSUM").picks).toEqual([1, 5, 2]);
});

it("LEAD_EACH takes turns between documents, and goes on when one runs out", () => {
  const analysis = clusterOf(["A one.", "A two.", "A three."], ["B one."], ["C one.", "C two."]);
  expect(run(analysis, "LEAD_EACH", 6).picks).toEqual([0, 3, 4, 1, 5, 2]);
});

describe("PageRank through the word index equals PageRank on the whole matrix", () => {
  const analysis = clusterOf(...ferryTexts, ["Zebras graze.", "Ferry!", "Ferry?", "* * *"]);
  const words = analysis.sentences.map((sentence) => sentence.words);
  const vocabulary = [...new Set(words.flat())];
  const idf = (word) => Math.log((words.length + 1) / (words.filter((held) => held.includes(word)).length + 0.5));
  const tfIdf = words.map((held) =>
    vocabulary.map((word) => held.filter((other) => other === word).length * idf(word)),
  );
  const edges = {
    LEXRANK: (a, b) =>
      sum(tfIdf[a].map((weight, at) => weight * tfIdf[b][at])) / (Math.hypot(...tfIdf[a]) * Math.hypot(...tfIdf[b])),
    TEXTRANK: (a, b) =>
      new Set(words[a].filter((word) => words[b].includes(word))).size /
      (Math.log(words[a].length * words[b].length) || 1),
  };

  it.each(Object.keys(edges))("%s", (method) => {
    const nodes = range(words.length);
    const rows = nodes.map((a) => nodes.map((b) => (a === b ? 0 : edges[method](a, b) || 0)));
    const steps = rows.map((row) => row.map((edge) => (sum(row) > 0 ? edge / sum(row) : 1 / nodes.length)));
    const expected = range(200).reduce(
      (ranks) => nodes.map((to) => 0.15 + 0.85 * sum(nodes.map((from) => ranks[from] * steps[from][to]))),
      nodes.map(() => 1),
    );
    expectNear(scoresOf(analysis, method), expected, 1e-6);
  });
});

it.each(["LEXRANK", "TEXTRANK"])("%s finds the hub among 20,000 sentences", (method) => {
  const texts = range(20_000).map((at) => `Pump${at} site${at % 50}.`);
  texts[777] = range(50)
    .map((at) => `site${at}`)
    .join(" ");
  expect(run(clusterOf(texts), method, 1).picks).toEqual([777]);
});

describe("RANDOM", () => {
  it("follows its seed, which is 0 by default", () => {
    expect(run(ferry, "RANDOM").picks).toEqual(run(ferry, "RANDOM", 3, 0).picks);
    expect(run(ferry, "RANDOM", 3, 1).picks).not.toEqual(run(ferry, "RANDOM", 3, 0).picks);
  });

  it("favours no place across clusters under one seed", () => {
    const picks = range(1000).map(
      (story) => run(clusterOf(range(4).map((at) => `Story ${story}, part ${at}.`)), "RANDOM", 1).picks[0],
    );
    expectNear(
      range(4).map((place) => picks.filter((pick) => pick === place).length),
      [250, 250, 250, 250],
      45,
    );
  });
});
