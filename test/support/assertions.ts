import { expect } from "vitest";

export function expectNear(actual, expected, tolerance = 2e-4) {
  expect(actual).toHaveLength(expected.length);
  const far = expected.flatMap((value, at) =>
    Math.abs(actual[at] - value) <= tolerance ? [] : { at, value, actual: actual[at] },
  );
  expect(far).toEqual([]);
}
