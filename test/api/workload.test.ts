import { expect, it, onTestFinished, vi } from "vitest";
import { LocalEncoder } from "../../src/encoder/local/local-encoder.ts";
import { useApi } from "../support/api.ts";
import { asDocuments, pumps } from "../support/examples.ts";

const api = useApi();
const QUERY = "query ($input: SummarizeInput!) { summarize(input: $input) { text } }";
const pin = [0, 1].map((index) => ({ documentIndex: 0, index }));

it.each([
  [{ ratio: 0.5 }, 11_000, "50000000 comparisons"],
  [{ sentences: 6000, query: "valves" }, 11_000, "50000000 comparisons"],
  [{ method: "HYBRID_MMR", ratio: 0.9 }, 11_000, "50000000 comparisons"],
  [{ method: "HYBRID_RANK", ratio: 0.9 }, 600, "pool of 500"],
  [{ method: "MATCHSUM", sentences: 101 }, 600, "pool of 500"],
  [{ words: 8, strict: true, pin }, 5, "exceed the budget"],
])("refuses %j of %i sentences before it encodes any", async (options, count, cause) => {
  const encode = vi.spyOn(LocalEncoder.prototype, "encode");
  onTestFinished(() => encode.mockRestore());
  const { errors } = await api.send(QUERY, { input: { documents: asDocuments(pumps(count)), options } });
  expect(errors).toMatchObject([{ message: expect.stringContaining(cause) }]);
  expect(encode).not.toHaveBeenCalled();
});

it("takes any budget for sets of a text that fits the pool", async () => {
  const options = { method: "MATCHSUM", sentences: 5000, strict: true, pin };
  const { sentences } = await api.summarize({ documents: asDocuments(pumps(20)), options }, "sentences { text }");
  expect(sentences).toHaveLength(20);
});
