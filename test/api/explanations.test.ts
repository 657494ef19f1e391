import { expect, it } from "vitest";
import { METHOD_NAMES } from "../../src/summarize/methods.ts";
import { useApi } from "../support/api.ts";
import { expectNear } from "../support/assertions.ts";
import { asDocuments } from "../support/examples.ts";
import { derived, exampleDocuments as documents, example } from "../support/worked-example.ts";

const api = useApi({ precision: "fp32" });
const sentences = example.documents.flatMap((document) => document.sentences);
const quote = (indices) => indices.map((index) => sentences[index]).join(" ");

it("reproduces the worked example from its raw text", async () => {
  const fields =
    "text parameters { beta gamma lambda source clusters } candidates { nodes { score features { semantic } } }";
  const { text, parameters, candidates } = await api.summarize(
    { documents, options: { method: "HYBRID_MMR", order: "PICKED" } },
    fields,
  );
  expect(text).toBe(quote(derived["HYBRID_MMR, 3 sentences"]));
  expect(parameters).toMatchObject({ source: "INPUT", clusters: 1 });
  expectNear([parameters.beta, parameters.gamma, parameters.lambda], Object.values(derived.parameters));
  expectNear(
    example.pool.map((index) => candidates.nodes[index].score),
    derived["HYBRID_MMR, h over the pool"],
  );
  expectNear(
    candidates.nodes.map(({ features }) => features.semantic),
    example.semantic,
  );
});

it("returns HYBRID_RANK's runners-up", async () => {
  const { rankedSets } = await api.summarize(
    { documents, options: { method: "HYBRID_RANK" } },
    "rankedSets(first: 3) { sentences { text } }",
  );
  const quoted = rankedSets.map((set) => set.sentences.map(({ text }) => text).join(" "));
  expect(quoted).toEqual(derived["HYBRID_RANK, best sets of 3"].map(({ set }) => quote(set)));
});

it("gives vector features for a method that used none", async () => {
  const fields =
    "encoder { name } parameters { beta } rankedSets { score } candidates { nodes { features { centrality } } }";
  const { candidates, ...rest } = await api.summarize({ documents, options: { method: "LEAD" } }, fields);
  expect(rest).toEqual({ encoder: null, parameters: null, rankedSets: null });
  expectNear(
    example.pool.map((index) => candidates.nodes[index].features.centrality),
    example["centrality over the pool"],
  );
});

it("says why each sentence was picked or passed over", async () => {
  const reasonsOf = async (options) => {
    const fields = `candidates { nodes { reason { code text vi: text(language: "vi") rival { text } } } }`;
    return (await api.summarize({ documents, options }, fields)).candidates.nodes.map(({ reason }) => reason);
  };
  const reasons = await reasonsOf({});
  expect(reasons[0].code).toBe("FRAGMENT");
  expect(reasons[1]).toMatchObject({
    code: "PICKED",
    text: expect.stringContaining("Picked first"),
    vi: expect.stringContaining("Được chọn đầu tiên"),
  });
  expect(reasons[8].text).toContain("same ground as sentence 2 of document 1");
  expect(reasons[19]).toMatchObject({
    code: "OUTSCORED",
    text: expect.stringMatching(/in favour of sentence \d of document 1/),
  });
  expect((await reasonsOf({ words: 15 }))[1].code).toBe("TOO_LONG");
  expect((await reasonsOf({ method: "HYBRID_MMR" }))[19].code).toBe("PRUNED");
});

it.each(METHOD_NAMES)("%s gives its reasons with no jargon and no scores", async (method) => {
  const fields = `candidates { nodes { reason { en: text vi: text(language: "vi") } } } rationale { text }`;
  for (const budget of [{}, { words: 40 }]) {
    const { candidates, rationale } = await api.summarize({ documents, options: { method, ...budget } }, fields);
    for (const text of [rationale.text, ...candidates.nodes.flatMap(({ reason }) => Object.values(reason))]) {
      const ownWords = text.replace(/“.*?”/g, "");
      expect(ownWords).not.toMatch(/\b(?:round|value|score|weight|budget|undefined)\b|vòng|\d[.,]\d|[A-Z]{4}/);
    }
  }
});

it("compares coverage with a baseline", async () => {
  const fields = "rationale { text coverage baselineCoverage baseline { method text } }";
  const { rationale } = await api.summarize({ documents }, fields);
  expect(rationale.baseline).toEqual({ method: "LEAD", text: `${sentences[0]}\n${quote([1, 2])}` });
  expect(rationale.coverage).toBeGreaterThan(rationale.baselineCoverage);
  expect(rationale.text).toContain(`covers ${Math.round(rationale.coverage * 100)}%`);
  expect((await api.summarize({ documents, options: { ratio: 1 } }, fields)).rationale.coverage).toBeCloseTo(1, 9);
});

it("gives offsets in each unit, and embeddings", async () => {
  const fields = "sentences { sentence { start points: start(unit: CODE_POINT) embedding } }";
  const [, { sentence }] = (await api.summarize({ documents: asDocuments("🌧️ Rain fell. Roads closed.") }, fields))
    .sentences;
  expect([sentence.start, sentence.points, sentence.embedding.length]).toEqual([15, 14, 384]);
});
