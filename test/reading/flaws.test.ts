import { expect, it } from "vitest";
import { analyze } from "../../src/summarize/analysis/analysis.ts";

const clusterOf = (sentences, language = "en") => analyze({ documents: [{ title: "", language, sentences }] });
const flawsAt = ({ reading }, index) => [
  ...new Set([...reading.flawsAt(index), ...reading.needsAt(index).map(({ flaw }) => flaw)]),
];
const OPENINGS = {
  en: ["Ann Lee, 42, ordered a survey for the Weir Trust (WT) on Monday.", "Repairs begin in the spring."],
  vi: ["Ông Trần Văn Hiếu đã kiểm tra trạm bơm hôm qua.", "Việc sửa chữa bắt đầu vào mùa xuân."],
  es: ["La alcaldesa Ana Ruiz visitó la presa el lunes.", "Las obras empiezan en primavera."],
};

it.each([
  ["Engineers blamed a blocked drain.", "en", []],
  ["However, engineers blamed a blocked drain.", "en", ["OUT_OF_CONTEXT"]],
  ["Instead, engineers blamed a blocked drain.", "en", ["DANGLING"]],
  ["and engineers blamed a drain.", "en", ["DANGLING"]],
  ["In addition to one pump, a valve failed.", "en", []],
  ["Police said that she had warned them twice.", "en", ["PRONOUN"]],
  ["Sadly, that came too late for many homes.", "en", ["PRONOUN"]],
  ["A midwife has lost her home twice.", "en", []],
  ["A statement said that she had warned officials twice.", "en", ["PRONOUN"]],
  ["In her speech, Mary Orr praised volunteers.", "en", []],
  ["It is not yet clear who will pay.", "en", []],
  ["IT spending rose last year.", "en", []],
  ["Lee blamed a blocked drain.", "en", ["UNKNOWN_NAME"]],
  ["Ms Lee blamed a blocked drain.", "en", ["UNKNOWN_NAME"]],
  ["Donations to WT have doubled.", "en", ["UNKNOWN_NAME"]],
  ["The survey found cracks in two gates.", "en", ["DANGLING"]],
  ["In the video, water pours through a gate.", "en", ["UNKNOWN_REFERENT"]],
  ["The gates have cracks in two places.", "en", ["UNKNOWN_REFERENT"]],
  ["Few people welcomed this plan.", "en", ["UNKNOWN_REFERENT"]],
  ["The cost of new gates has doubled this year.", "en", []],
  ["“Nobody came to help us.”", "en", ["NO_SPEAKER"]],
  ["Mary Orr said: 'One pump failed.", "en", ["HALF_QUOTATION"]],
  ["Mary Orr said: 'Our pumps' owners can't be found.'", "en", []],
  ["I had been working there since May.", "en", ["FIRST_PERSON"]],
  ["Pumps need (i) power and (ii) care.", "en", []],
  ["Who will pay for new pumps?", "en", ["QUESTION"]],
  ["To start a pump, type: …", "en", ["LEAD_IN"]],
  ["Mary Orr (left) opened a weir.", "en", ["CAPTION"]],
  ["Mary Orr speaks during a meeting in Orle on Monday, May 4, 2026.", "en", ["CAPTION"]],
  ["FILE - Water covers a road in Orle.", "en", ["CAPTION"]],
  ["Crews clear mud from a road in Orle,...", "en", ["CAPTION"]],
  ["Crews at a weir on Monday", "en", ["CAPTION"]],
  ["By Mary Orr and Tom Bell", "en", ["CAPTION"]],
  ["Washed out: Crews reached a weir on Monday.", "en", ["RUN_ON"]],
  ["Mary Orr is not happy with her broken pumps Orr has asked for new ones.", "en", ["RUN_ON"]],
  ["WORST OF ALL Crews found both pumps under water.", "en", ["RUN_ON"]],
  ["Orr, M. B. (2020) Floods and their causes, Maren Press.", "en", ["CITATION"]],
  ["Washington, D.C.: March 3, 2011.", "en", ["CITATION"]],
  ["Tom Bell contributed to this report.", "en", ["BOILERPLATE"]],
  ["Visit any library for more details.", "en", ["BOILERPLATE"]],
  ["Updated at 9:20 a.m. to correct a name.", "en", ["BOILERPLATE"]],
  ["Photograph from 1998, with both pumps running.", "en", ["CAPTION"]],
  ["- Two Weeks On, Orle Still Lacks Clean Water", "en", ["BOILERPLATE"]],
  ["(Engineers blamed a drain.)", "en", ["DANGLING"]],
  ["Tom Fuller, Lee's lawyer, blamed a drain.", "en", ["UNKNOWN_NAME"]],
  ["The Orle mayor blamed a blocked drain.", "en", ["UNKNOWN_REFERENT"]],
  ["Crews fixed a drain that runs under Orle.", "en", []],
  ["This July, crews fixed a drain.", "en", []],
  ["Growth was strong (above 5 percent) all year.", "en", []],
  ["By Christmas Eve, all 400 homes were dry.", "en", []],
  ["Sau ba ngày mưa, máy bơm đã hỏng.", "vi", []],
  ["Do đó, máy bơm đã hỏng hẳn.", "vi", ["DANGLING"]],
  ["Ông cho biết máy bơm đã hỏng.", "vi", ["PRONOUN"]],
  ["Theo ông Hiếu, máy bơm đã hỏng.", "vi", ["UNKNOWN_NAME"]],
  ["Người dân phản đối kế hoạch này.", "vi", ["UNKNOWN_REFERENT"]],
  ["Người dân dọn bùn sau lũ - Ảnh: Hà Lê.", "vi", ["CAPTION"]],
  ["Ruiz culpó a un desagüe atascado.", "es", ["UNKNOWN_NAME"]],
  ["Ella culpó a un desagüe atascado.", "es", ["PRONOUN"]],
])("finds the flaws of %j", (text, language, expected) => {
  const [first, last] = OPENINGS[language];
  expect(flawsAt(clusterOf([first, text, last], language), 1)).toEqual(expected);
});

it("takes a word for a surname only if its writer gave the full name first", () => {
  const texts = ["Maren was flooded twice in May.", "Crews reached Upper Maren late.", "Maren has ordered new pumps."];
  expect(flawsAt(clusterOf(texts), 2)).toEqual([]);
  expect(flawsAt(clusterOf(["Crews thanked Ines Maren in May.", texts[2]]), 1)).toEqual(["UNKNOWN_NAME"]);
});

it("follows a quotation through its sentences, and no further", () => {
  const { reading, sentences } = clusterOf([
    "“The pump failed.",
    "Nobody came.",
    "The town flooded,” Lee said.",
    "Repairs begin in May.",
    "“The wall held.",
    "The gate did not.”",
  ]);
  const menders = sentences.map(
    (_, at) => reading.needsAt(at).find(({ flaw }) => flaw === "HALF_QUOTATION")?.sentences,
  );
  expect(menders).toEqual([[], [], [], undefined, [], [4]]);
});

it("takes no speaker's name in a transcript for a caption's label", () => {
  const analysis = clusterOf([
    "Ann: Both pumps failed.",
    "Tom: Repairs begin in May.",
    "Ann: Nobody can wait so long.",
  ]);
  expect([0, 1, 2].flatMap((index) => flawsAt(analysis, index))).toEqual([]);
});

it.each([
  ["OSLO (AP) — Two pumps failed on Monday.", "Two pumps failed on Monday."],
  ["(Maren Post)Two pumps failed on Monday.", "Two pumps failed on Monday."],
  ["Port Maren (MBC) The pumps failed on Monday.", "The pumps failed on Monday."],
  ["ORLE, Ind. -- Two pumps failed on Monday.", "Two pumps failed on Monday."],
  ["May 4 (MBC) -- Two pumps failed on Monday.", "Two pumps failed on Monday."],
  ["Oslo (MBC) Mayor Ann Orr closed the bridge.", "Mayor Ann Orr closed the bridge."],
  ["Oslo, Norway -- Two pumps failed on Monday.", "Two pumps failed on Monday."],
  ["OSLO/BERGEN Heavy rain closed the line.", "Heavy rain closed the line."],
  ["OSLO A court closed the bridge.", "A court closed the bridge."],
  ["— Two pumps failed on Monday.", "Two pumps failed on Monday."],
  ["London Pump Exchange (LPE) Director Ann Orr has quit.", "London Pump Exchange (LPE) Director Ann Orr has quit."],
  ["Oslo — Norway's capital — was flooded on Monday.", "Oslo — Norway's capital — was flooded on Monday."],
  ["PARIS Orr has won the race again.", "PARIS Orr has won the race again."],
  ["MOSCOW: The talks have failed again.", "MOSCOW: The talks have failed again."],
  ["EXCLUSIVE: Two pumps failed on Monday.", "Two pumps failed on Monday."],
  ["However, two pumps may not have failed.", "Two pumps may not have failed."],
  ["But iPhones did not work that night.", "iPhones did not work that night."],
  ["Both pumps failed in 2019 (see fig. 3).", "Both pumps failed in 2019."],
  ["Both pumps failed in 2019.[4][5]", "Both pumps failed in 2019."],
  ["Old pumps often fail (Orr et al., 2020; Bell and Lee, 2021) in floods [3, 7].", "Old pumps often fail in floods."],
  ["(Dân báo) - Tuy nhiên, hai máy bơm đã hỏng.", "Hai máy bơm đã hỏng.", "vi"],
  ["Sin embargo, dos bombas fallaron el lunes.", "Dos bombas fallaron el lunes.", "es"],
])("compresses %j", (text, expected, language = "en") => {
  expect(clusterOf([text], language).reading.compressed(0).alone).toBe(expected);
});

it.each([
  "Police said that two pumps failed on Monday.",
  "Allegedly, two pumps failed on Monday.",
  "MYTH: Two pumps failed on Monday.",
  "NEVER - Leave both pumps running at night.",
  "WARNING - Both pumps start without notice.",
  "Ann Lee - The pumps failed, in her view.",
  "Maren (UK) Limited owns both pumps.",
  "However hard crews tried, both pumps failed.",
  "But for the sandbags, Orle would have flooded.",
  "Still water covers the square in Orle.",
  "As shown in [3], old pumps often fail.",
  "(Not confirmed) Two pumps failed on Monday.",
])("leaves %j as it is", (text) => {
  expect(clusterOf([text]).reading.compressed(0).alone).toBe(text);
});
