import { expect, it } from "vitest";
import { analyze } from "../../src/summarize/cluster.ts";

it.each([
  ["Subscribe to our newsletter for more.", "en", true],
  ["Follow the harbour office on Twitter for updates.", "en", true],
  ["Copyright 2026 The Maren Post, all rights reserved.", "en", true],
  ["Đăng ký nhận bản tin của chúng tôi.", "vi", true],
  ["Subscribe to the topic before you publish a message.", "en", false],
  ["Readers who subscribe to our newsletter pay less.", "en", false],
  ["Đăng ký xe máy sẽ được làm trực tuyến.", "vi", false],
])("takes %j (%s) for a site's notice: %s", (text, language, expected) => {
  const [{ isFragment }] = analyze({ documents: [{ title: "", language, sentences: [text] }] }).sentences;
  expect(isFragment).toBe(expected);
});
