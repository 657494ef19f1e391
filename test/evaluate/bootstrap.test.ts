import { expect, it } from "vitest";
import { intervalOf, meanOfResampled, resample } from "../../src/evaluate/bootstrap.ts";
import { range } from "../../src/lib/collections.ts";
import { expectNear } from "../support/assertions.ts";

const coin = range(400).map((at) => at % 2);
const nothing = coin.map(() => 0);
const between = (a, b, seed = "0") => Object.values(intervalOf(...resample([a, b], seed)));

it("spans 1.96 standard errors either way", () => {
  expectNear(between(coin, nothing), [0.5, 0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025], 0.004);
});

it("is paired: a steady gain is certain, however much the clusters differ", () => {
  expectNear(
    between(
      coin.map((value) => value + 0.01),
      coin,
    ),
    [0.01, 0.01, 0.01],
    1e-12,
  );
});

it("follows its seed", () => {
  const uneven = range(30).map(Math.sqrt);
  const under = (seed) => between(uneven, nothing.slice(0, 30), seed);
  expect(under("1")).toEqual(under("1"));
  expect(under("2")).not.toEqual(under("1"));
});

it("weighs files alike in their mean, whatever their sizes", () => {
  const files = [resample([coin, nothing], "a"), resample([[0.1], [0]], "b")];
  const [a, b] = [0, 1].map((at) => meanOfResampled(files.map((file) => file[at])));
  expectNear(Object.values(intervalOf(a, b)), [0.3, 0.3 - 1.96 * 0.0125, 0.3 + 1.96 * 0.0125], 0.003);
});
