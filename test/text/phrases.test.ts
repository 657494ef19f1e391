import { expect, it } from "vitest";
import { rulesFor } from "../../src/text/languages/index.ts";
import { findPhrases } from "../../src/text/phrases.ts";

it.each([
  [
    "An unfinished flood wall let the River Alder into Thornwick.",
    "en",
    ["unfinished flood wall", "River Alder", "Thornwick"],
  ],
  ["Volunteers began clearing mud, leaving a gap of 60 metres.", "en", ["Volunteers", "mud", "gap of 60 metres"]],
  [
    "The council will spend £14.5 million, or 3% of its budget.",
    "en",
    ["council", "£14.5 million", "3% of its budget"],
  ],
  [
    "Ann Lee wants change, but 40 per cent of the town isn't sure.",
    "en",
    ["Ann Lee", "40 per cent of the town", "sure"],
  ],
  [
    "Chủ đầu tư từ chối bồi thường, nhưng người dân vẫn khiếu nại.",
    "vi",
    ["Chủ đầu tư từ chối bồi thường", "người dân", "khiếu nại"],
  ],
])("finds the whole phrases of %j", (text, language, expected) => {
  expect(findPhrases(text, rulesFor(language)).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
