import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { PAGE, pageWithWeights } from "../../bench/weights.mjs";
import { PROFILES } from "../../src/summarize/coverage/config.ts";
import { FEATURES } from "../../src/web/why/contributions.tsx";

const page = readFileSync(PAGE, "utf8");

it("states the present weights; `node bench/weights.mjs` writes them", () => {
  expect(page).toContain(`aside ${PROFILES.GENERAL.salience.aside}`);
  // The formatter pads a table's cells.
  const unpadded = (text) => text.replace(/([ -])\1+/g, "$1");
  expect(unpadded(page)).toBe(unpadded(pageWithWeights()));
});

it("defines each feature and flaw that has a weight, and names each feature on the page", () => {
  const definitions = page.slice(0, page.indexOf("<!-- weights -->"));
  for (const { salience, opener, sequel, flaws } of Object.values(PROFILES)) {
    const features = Object.keys({ ...salience, ...opener, ...sequel });
    for (const name of [...features, ...Object.keys(flaws)]) expect.soft(definitions).toContain(`\`${name}\``);
    expect(Object.keys(FEATURES)).toEqual(expect.arrayContaining(features));
  }
});
