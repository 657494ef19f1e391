import { readFileSync } from "node:fs";

export const readExample = (name) => readFileSync(`examples/${name}.txt`, "utf8");
export const floods = [1, 2, 3].map((number) => readExample(`en/flood-${number}`));
export const asDocuments = (...texts) => texts.map((text) => ({ text }));
export const pumps = (count, first = 0) =>
  Array.from({ length: count }, (_, at) => `Pump ${first + at} was inspected on day ${first + at}.`).join("\n");
