import { expect, it } from "vitest";
import { analyze } from "../../src/summarize/analysis/analysis.ts";

it.each([
  ["Subscribe to our newsletter for more.", "en", true],
  ["Follow the harbour office on Twitter for updates.", "en", true],
  ["Copyright 2026 The Maren Post, all rights reserved.", "en", true],
  ["Đăng ký nhận bản tin của chúng tôi.", "vi", true],
  ["Subscribe to the topic before you publish a message.", "en", false],
  ["Readers who subscribe to our newsletter pay less.", "en", false],
  ["The crash can be reproduced by opening any large file.", "en", false],
  ["Like other candidates, Lee announced her campaign on Twitter.", "en", false],
  ["Follow up studies found that time on social media raised anxiety.", "en", false],
  ["The views expressed by residents were against the dam.", "en", false],
  ["Sign up rates for the scheme rose more than 40 percent.", "en", false],
  ["Read more books to your children, the authors urge.", "en", false],
  ["We thank the voters for a large majority, the leader said.", "en", false],
  ["2. Hire two engineers for the firmware team", "en", false],
  ["2. Results of the firmware trial ...... 14", "en", true],
  ["Đọc thêm sách mỗi ngày giúp trẻ tăng vốn từ.", "vi", false],
  ["Theo dõi con trên Facebook là thói quen của nhiều phụ huynh.", "vi", false],
  ["Đăng ký xe máy sẽ được làm trực tuyến.", "vi", false],
])("takes %j (%s) for a fragment: %s", (text, language, expected) => {
  const [{ isFragment }] = analyze({ documents: [{ title: "", language, sentences: [text] }] }).sentences;
  expect(isFragment).toBe(expected);
});

it.each([
  [
    ["Screening", "References", "Making the offer"],
    [false, true, false],
  ],
  [
    ["Aims", "Appendix surgery", "Copyright reform"],
    [false, false, false],
  ],
  [
    ["Aims", "Appendix A: Survey", "Method"],
    [false, true, true],
  ],
  [
    ["## Thanks", "## Acknowledgements", "### Funding", "## Results"],
    [false, true, true, false],
  ],
  [
    ["## Aims", "## Appendix", "### Method", "## Conclusion"],
    [false, true, true, false],
  ],
])("takes the sections %j for asides: %j", (headings, expected) => {
  const sentences = headings.flatMap((heading) => [heading, "The pump failed during the night."]);
  const document = { title: "", language: "en", sentences, isHeading: sentences.map((_, at) => at % 2 === 0) };
  const prose = analyze({ documents: [document] }).sentences.filter((_, at) => at % 2 === 1);
  expect(prose.map(({ isAside }) => isAside)).toEqual(expected);
});
