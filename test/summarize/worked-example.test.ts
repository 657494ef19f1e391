import { beforeAll, describe, expect, it } from "vitest";
import { zScores } from "../../src/lib/math.ts";
import { analyze } from "../../src/summarize/analysis/analysis.ts";
import { budgetFor } from "../../src/summarize/budget.ts";
import { hybridFeatures, prune } from "../../src/summarize/hybrid/score.ts";
import { clusterStatistics, estimateParameters, tallyOf } from "../../src/summarize/parameters.ts";
import { select } from "../../src/summarize/select.ts";
import { expectNear } from "../support/assertions.ts";
import { createEncoder, ENGLISH } from "../support/models.ts";
import { derived, example, overridden } from "../support/worked-example.ts";

let analysis;

beforeAll(async () => {
  const encoder = createEncoder("fp32");
  const encode = async (texts) => (await encoder.encode(ENGLISH, texts)).map(({ vector }) => vector);
  const vectors = await encode(example.documents.flatMap(({ sentences }) => sentences));
  const titleVectors = await encode(example.documents.flatMap(({ title }) => title ?? []));
  await encoder.close();
  const documents = example.documents.map(({ title, sentences }) => ({
    title: title ?? "",
    language: "en",
    sentences,
  }));
  analysis = analyze({ documents, vectors, titleVectors });
});

const run = (method, amount, unit, parameters) => select(analysis, { method, budget: { unit, amount }, parameters });

it("has the example's features", () => {
  const pool = prune(analysis, budgetFor(analysis, { unit: "sentences", amount: 3 }));
  expect(pool).toEqual(example.pool);
  expectNear(analysis.semantic(), example.semantic);
  expectNear(hybridFeatures(analysis, pool).centrality, example["centrality over the pool"]);
  for (const name of ["lexical", "support"]) expectNear(zScores(analysis.lexical()[name]), example[`z(${name})`]);
  expectNear(zScores(analysis.lexical().title, 0.1), example["z(title)"]);
  expect(analysis.sentences.map(({ place }) => place)).toEqual(example.place);
  expect(analysis.sentences.map(({ isFragment }) => Number(isFragment))).toEqual(example.fragment);
});

it("has its statistics and parameters", () => {
  const statistics = clusterStatistics(analysis.vectors());
  expectNear(Object.values(statistics), Object.values(example["statistics, before the prior"]));
  const { beta, gamma, lambda } = estimateParameters(tallyOf(statistics));
  expectNear([beta, gamma, lambda], Object.values(derived.parameters));
});

it("has its MATCHSUM picks", () => {
  expect(run("MATCHSUM", 3, "sentences", derived.parameters).picks).toEqual(example["MATCHSUM, 3 sentences"]);
});

describe.each([
  ["derived", derived],
  ["overridden", overridden],
])("with %s parameters", (_, expected) => {
  const { parameters } = expected;

  it("HYBRID_RANK", () => {
    const best = run("HYBRID_RANK", 3, "sentences", parameters).rankedSets.slice(0, 3);
    const sets = expected["HYBRID_RANK, best sets of 3"];
    expect(best.map(({ members }) => members)).toEqual(sets.map(({ set }) => set));
    expectNear(
      best.map(({ score }) => score),
      sets.map(({ score }) => score),
      5e-4,
    );
  });

  it("HYBRID_MMR", () => {
    const { picks, scoreOf } = run("HYBRID_MMR", 3, "sentences", parameters);
    expect(picks).toEqual(expected["HYBRID_MMR, 3 sentences"]);
    expectNear(
      example.pool.map((index) => scoreOf(index).score),
      expected["HYBRID_MMR, h over the pool"],
    );
  });
});
