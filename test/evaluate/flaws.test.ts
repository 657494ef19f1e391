import { expect, it } from "vitest";
import { createFlawCounter } from "../../src/evaluate/measures.ts";
import { hasUnbalancedQuotes } from "../../src/text/quotations.ts";

it.each([
  `"We had ten minutes," she said.`,
  `“We left,” he said, “and it didn’t stop.”`,
  `Ông nói: “Chúng tôi đã sẵn sàng".`,
  `'We're no heroes,' says the officer.`,
  `‘The players’ wages aren’t paid.’`,
  `The players' union liked rock 'n' roll in the '90s.`,
  `"He called it 'a disgrace'," she said.`,
  `The 6" pipe is 5' long.`,
  "``Fine,'' he said of John 's plan.",
  `He said " no " to it.`,
  `„Nein“, sagte sie, « pas du tout ».`,
  `"…and so on," it ends—"for now".`,
  `The U.S.'s share fell.`,
])("finds %s balanced", (sentence) => expect(hasUnbalancedQuotes(sentence)).toBe(false));

it.each([
  `"We had ten minutes.`,
  `The water was on the stairs."`,
  `It was over,” he said, “and we left.`,
  `It was over," he said, "and we left.`,
  `'We're no heroes.`,
  `They aren’t ours,’ she said.`,
  `"He called it 'a disgrace."`,
  `Ông nói: “Chúng tôi đã sẵn sàng.`,
  `We left in 2015."`,
])("finds %s unbalanced", (sentence) => expect(hasUnbalancedQuotes(sentence)).toBe(true));

const [opening, mayor, she, but, heading] = [
  "This report is about the flood wall.",
  "The mayor opened the wall in May.",
  '"She was proud of all the work.',
  "But the wall still had a gap (in it.)",
  "What the new wall cost the town",
];
const count = createFlawCounter(
  { documents: [{ sentences: [opening, mayor, she, but, heading, "It fell."] }] },
  "en-US",
);

it.each([
  [[mayor, she, but], { dangling: 2, stranded: 0, unbalanced: 1, fragments: 0 }],
  [[mayor, but], { dangling: 1, stranded: 1, unbalanced: 0, fragments: 0 }],
  [[opening], { dangling: 1, stranded: 0, unbalanced: 0, fragments: 0 }],
  [[heading, "It fell."], { dangling: 1, stranded: 0, unbalanced: 0, fragments: 2 }],
  [
    ["He wrote this himself, at home.", "It is in no source at all."],
    { dangling: 2, stranded: 1, unbalanced: 0, fragments: 0 },
  ],
])("counts the flaws of %j", (summary, flaws) => expect(count(summary)).toEqual(flaws));

it("knows each language's own dangling words", () => {
  const summary = ["Tuy nhiên, đê đã vỡ trong đêm.", "He là tên của một ngôi làng."];
  expect(createFlawCounter({ documents: [{ sentences: summary }] }, "vi")(summary).dangling).toBe(1);
});
