import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { BatchQueue, estimateTokens, nextBudget } from "../../src/encoder/service/queue.ts";

const ROOMY = { requests: 100, texts: 1000, characters: 100_000 };

/** Texts of three tokens each, such as "a0" and "a1". */
const named = (letter, count) => Array.from({ length: count }, (_, at) => letter + at);

/** A backend that ends each batch when told to, with the texts themselves for embeddings. A batch is four short texts. */
function setUp(limits = {}) {
  const batches = [];
  const running = [];
  const backend = {
    batchTokens: () => 4 * estimateTokens("a0"),
    encode: (_, texts) =>
      new Promise((resolve, reject) => {
        batches.push(texts.join(" "));
        running.push((error) => (error ? reject(error) : resolve(texts)));
      }),
  };
  const finish = (error) => setImmediate(running.shift()(error));
  const finishAll = async () => {
    while (running.length > 0) await finish();
  };
  return { queue: new BatchQueue(backend, { ...ROOMY, ...limits }), batches, finish, finishAll };
}

it("merges the requests that came during a batch, and gives each its own embeddings", async () => {
  const { queue, batches, finishAll } = setUp();
  const requests = [named("a", 1), named("b", 2), named("c", 1), named("d", 1)];
  const replies = Promise.all(requests.map((texts) => queue.encode("m", texts)));
  await finishAll();
  expect(await replies).toEqual(requests);
  expect(batches).toEqual(["a0", "b1 b0 c0 d0"]);
});

it("batches by tokens, shortest first, and answers in the order of the request", async () => {
  const { queue, batches, finishAll } = setUp();
  const [medium, long] = ["m".repeat(16), "l".repeat(400)];
  const texts = [long, "a", medium, "bb"];
  const reply = queue.encode("m", texts);
  await finishAll();
  expect(await reply).toEqual(texts);
  expect(batches).toEqual([`a bb ${medium}`, long]);
});

it("lets a small request pass any number of bulk ones, even of texts longer than a batch", async () => {
  const { queue, finish } = setUp();
  for (const letter of "abc") queue.encode("m", named(letter.repeat(100), 50));
  const small = queue.encode("m", named("s", 2));
  await finish();
  await finish();
  expect(await small).toEqual(named("s", 2));
  expect(queue.load.requests).toBe(3);
});

it("finishes bulk work under a stream of small requests that alone would fill every batch", async () => {
  const { queue, finish } = setUp();
  const bulk = queue.encode("m", named("b", 20));
  // Four of its texts in the first batch, and two in each of eight more.
  for (let round = 0; round < 9; round++) {
    for (const text of named("s", 5)) queue.encode("m", [text]);
    await finish();
  }
  expect(await Promise.race([bulk, setImmediate("starved")])).toEqual(named("b", 20));
});

it("does not make one model wait for another", () => {
  const { queue, batches } = setUp();
  queue.encode("slow", ["a0"]);
  queue.encode("other", ["b0"]);
  expect(batches).toEqual(["a0", "b0"]);
});

it("drops the work of callers that left, whether it had started or not", async () => {
  const { queue, batches, finishAll } = setUp();
  const leaving = new AbortController();
  const dropped = Promise.allSettled([..."ab"].map((letter) => queue.encode("m", named(letter, 9), leaving.signal)));
  const staying = queue.encode("m", ["c0"]);
  leaving.abort();
  expect((await dropped).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  await expect(queue.encode("m", ["d0"], leaving.signal)).rejects.toThrow("aborted");
  expect(queue.load).toEqual({ requests: 1, texts: 1, characters: 2 });
  await finishAll();
  expect(await staying).toEqual(["c0"]);
  expect(batches).toEqual(["a8 a7 a6 a5", "c0"]);
});

it.each([
  ["requests", { requests: 1 }],
  ["texts", { texts: 129 }],
  ["characters", { characters: 300 }],
])("refuses work past its limit on %s, and takes it again later", async (_, limits) => {
  const { queue, finishAll } = setUp(limits);
  const texts = named("a", 65);
  queue.encode("m", texts);
  await expect(queue.encode("m", texts)).rejects.toMatchObject({ code: "OVERLOADED" });
  await finishAll();
  expect(queue.load).toEqual({ requests: 0, texts: 0, characters: 0 });
  const again = queue.encode("m", texts);
  await finishAll();
  expect(await again).toEqual(texts);
});

it("lets a small request in when bulk work has taken all the room for texts", async () => {
  const { queue, finishAll } = setUp({ texts: 100 });
  queue.encode("m", named("b", 100));
  const small = queue.encode("m", named("s", 64));
  await finishAll();
  expect(await small).toHaveLength(64);
});

it("fails only the requests of a batch that failed", async () => {
  const { queue, batches, finish, finishAll } = setUp();
  const replies = Promise.allSettled([queue.encode("m", named("a", 9)), queue.encode("m", ["b0"])]);
  await finish(new Error("crashed"));
  await finishAll();
  expect(await replies).toMatchObject([{ reason: { message: "crashed" } }, { value: ["b0"] }]);
  expect(batches).toHaveLength(2);
});

it.each([
  ["a full batch that was fast doubles it", 1000, 1000, 0.001, 2000],
  ["a slow batch fits it to the pace", 8000, 8000, 0.4, 2000],
  ["a short batch leaves it", 8000, 10, 0.005, 8000],
  ["a model's loading takes it no lower than the least", 8000, 10, 5, 512],
  ["it has a top", 60_000, 60_000, 0.01, 65_536],
])("the budget of a batch: %s", (_, budget, tokens, seconds, next) => {
  expect(nextBudget(budget, tokens, seconds)).toBe(next);
});
