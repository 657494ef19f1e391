import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { documentOf, said, sentencesOf } from "./read.ts";

const srt = readFileSync("test/fixtures/subtitles.srt", "utf8");
const clock = (seconds) => `00:${String(seconds).padStart(2, "0")}.000`;
const vttOf = (...cues) =>
  `WEBVTT\n\n${cues.map((cue, at) => `${clock(at)} --> ${clock(at + 1)}\n${cue}\n`).join("\n")}`;

it("runs sentences across cues, however the file was saved or given", () => {
  const sentences = sentencesOf(srt, "SRT");
  expect(sentences).toHaveLength(6);
  expect(sentences[1]).toEqual([
    undefined,
    "Engineers found that salt water had rusted most of the steel piles under the pier.",
    3,
    12,
  ]);
  for (const saved of [
    `\ufeff\n${srt.replaceAll("\n", " \r\n")}`,
    srt.replaceAll("\n\n", "\n"),
    srt.replaceAll("\n", "\n\n"),
  ]) {
    expect(sentencesOf(saved, "SRT")).toEqual(sentences);
  }
  expect(sentencesOf(srt)).toEqual(sentences);
});

it("keeps a song apart from speech, and drops the dots that bridge two cues", () => {
  const vtt = vttOf(
    "I did it with the ball.",
    "♪ over the hills ♪",
    "You will pay 50 pounds...",
    "...for the glass.",
    "Well...",
    "No.",
  );
  expect(said(vtt, "VTT").slice(0, 3)).toEqual([
    "I did it with the ball.",
    "over the hills",
    "You will pay 50 pounds for the glass.",
  ]);
  expect(documentOf(vtt, "VTT").text).toContain("Well... No.");
});

it("reads voices, and leaves out styles, notes, tags and sounds", () => {
  const vtt = `WEBVTT - Harbour\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE Not spoken.\n
a1/2-0\n00:01.000 --> 00:02.000 align:start\n<v.loud Ann Lee>We <i>must</i> pay R&amp;D</v>\n
00:02.000 --> 00:02.000\n<v Ann Lee>if 2 &lt; 3. [door slams]</v> <v Bob>Please take\nNOTE of that.\n\n00:03.000 --> 00:04.000\n♪ [Music] ♪`;
  expect(sentencesOf(vtt, "VTT")).toEqual([
    ["Ann Lee", "We must pay R&D if 2 < 3.", 1, 2],
    ["Bob", "Please take NOTE of that.", 2, 2],
  ]);
  expect(documentOf(vtt, "VTT").text).toBe("Ann Lee: We must pay R&D if 2 < 3.\nBob: Please take NOTE of that.");
});

it("reads names in the text, which hold until a dash shows another speaker", () => {
  const vtt = vttOf(
    "Ann Lee: We will move the",
    "Ann Lee: launch to June.",
    "BOB: I will",
    "pay.",
    "- Who said so\n- Nobody",
  );
  expect(said(vtt, "VTT")).toEqual([
    "Ann Lee|We will move the launch to June.",
    "BOB|I will pay.",
    "Who said so",
    "Nobody",
  ]);
});

it.each([
  [
    "by lines",
    [
      " \nThe board<00:00.500><c> voted</c>",
      "The board voted\n ",
      "The board voted\nto close the",
      "to close the\npier.",
      "pier.\n ",
    ],
  ],
  ["by words", ["The", "The board", "The board voted to", "voted to close the", "close the pier."]],
])("reads captions that roll %s once", (_, cues) => {
  expect(said(vttOf(...cues), "VTT")).toEqual(["The board voted to close the pier."]);
});

it("keeps what was really said twice", () => {
  expect(said(vttOf("Get out.", "Get out.", "Why?", "It is late.", "Fine.", "Go."), "VTT")).toHaveLength(6);
});

it("refuses a file with no cues, damaged times or no words", () => {
  expect(() => documentOf("Rain fell.", "SRT")).toThrow("is not SRT");
  expect(() => documentOf(srt.replace("06,000 -->", "06,000 ->"), "SRT")).toThrow("cannot be read: 00:00:06,000 ->");
  expect(() => documentOf("WEBVTT\n", "VTT")).toThrow("is not VTT");
  expect(() => documentOf(vttOf("[Music]"), "VTT")).toThrow("holds no words");
});
