import { readFileSync } from "node:fs";

export const example = JSON.parse(readFileSync("test/fixtures/worked-example.json", "utf8"));
export const derived = example["with the parameters derived from this cluster"];
export const overridden = example["with overrides"];

/** The example's cluster as the API takes it. */
export const exampleDocuments = example.documents.map(({ title, sentences }) => ({
  title,
  text: sentences.join("\n"),
}));
