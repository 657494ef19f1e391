import { expect, it } from "vitest";
import { readExample } from "../support/examples.ts";
import { documentOf, said, sentencesOf } from "./read.ts";

const TURNS = [
  ["Ann Lee", "Can we move the launch?"],
  ["Bob", "The parts arrive on 3 June."],
  ["Ann Lee", "Then I will book the hall."],
];
const EXPECTED = TURNS.map((turn) => turn.join("|"));
const writtenAs = (form) => TURNS.map(([name, text], at) => form(name, text, at)).join("\n");

const UNTIMED = {
  labels: (name, text) => `${name}: ${text}`,
  "spaced labels": (name, text) => `${name} :\t${text}\n`,
  "bold labels": (name, text) => `**${name}:** ${text}\n`,
  "a name in brackets": (name, text) => `[${name}] ${text}`,
  "a dash": (name, text) => `${name} - ${text}`,
  "a time of day": (name, text, at) => `[10:3${at}] ${name}: ${text}`,
  "coloured labels": (name, text) => `\x1b[32m${name}\x1b[0m: ${text}`,
  "a label above": (name, text) => `${name}:\n${text}\n`,
  "WhatsApp on Android": (name, text, at) => `12/03/2026, 09:1${at} - ${name}: ${text}`,
  "WhatsApp on iOS": (name, text, at) => `\u200e[3/12/26, 9:1${at}:22\u202fAM] ${name}: ${text}`,
  "WhatsApp in Vietnamese": (name, text, at) => `09:1${at}, 12/03/2026 - ${name}: ${text}`,
  Slack: (name, text, at) => `${name}  10:3${at} AM\n${text}\n`,
  "Slack with brackets": (name, text, at) => `${name} [10:3${at} AM]\n${text}`,
  "Slack on two lines": (name, text, at) => `${name}\n  10:3${at} AM\n${text}`,
  "Zoom's chat": (name, text, at) => `09:15:2${at} From ${name} to Everyone:\n\t${text}`,
  "Zoom's older chat": (name, text, at) => `09:15:2${at}\t From  ${name} : ${text}`,
  "Zoom's captions": (name, text, at) => `[${name}] 14:15:2${at}\n${text}\n`,
  "Teams' chat": (name, text, at) => `[3/12 10:3${at} AM] ${name}\n${text}\n`,
  Discord: (name, text, at) => `${name} — Today at 10:3${at}\n${text}`,
  Telegram: (name, text, at) => `${name}, [12.03.2026 09:1${at}]\n${text}\n`,
  "a log with dates": (name, text, at) => `[2026-03-12 09:1${at}:00] ${name}: ${text}`,
};
const TIMED = {
  "a time in brackets": (name, text, at) => `[00:01:0${at}] ${name}: ${text}`,
  "a bare time": (name, text, at) => `00:01:0${at}\t${name}:\t${text}`,
  "a time after the name": (name, text, at) => `${name} (01:0${at}): ${text}`,
  "a time after the label": (name, text, at) => `${name}: [00:01:0${at}] ${text}`,
  "a label and a time above": (name, text, at) => `${name} (01:0${at}):\n${text}\n`,
  "Teams and Otter": (name, text, at) => `${name}   1:0${at}\n${text}\n`,
  "one space": (name, text, at) => `${name} 1:0${at}\n${text}`,
  "Teams' older form": (name, text, at) => `0:1:${at}.0 --> 0:1:${at + 1}.0\n${name}\n${text}`,
  "Google Meet": (name, text, at) => `00:01:0${at}\n\n${name}: ${text}`,
  "pasted cues": (name, text, at) => `${at + 1}\n00:01:0${at},000 --> 00:01:0${at + 1},000\n${name}: ${text}\n`,
  "pasted voices": (name, text, at) =>
    `${at ? "" : "WEBVTT\n\n"}01:0${at}.000 --> 01:0${at + 1}.000\n<v ${name}>${text}</v>\n`,
};

it.each(Object.entries({ ...UNTIMED, ...TIMED }))("reads %s", (name, form) => {
  for (const text of [writtenAs(form), `\ufeff${writtenAs(form).replaceAll("\n", " \r\n")}`]) {
    expect(said(text)).toEqual(EXPECTED);
    expect(sentencesOf(text)[1].slice(2)).toEqual(name in TIMED ? [61, 62] : [undefined, undefined]);
  }
});

it("reads Discord's handles, which need no capital", () => {
  const text =
    "mara — Today at 2:02 PM\nthe deploy failed\njon — Today at 2:03 PM\nI will roll it back\nmara — Today at 2:09 PM\nthank you";
  expect(said(text)).toEqual(["mara|the deploy failed", "jon|I will roll it back", "mara|thank you"]);
});

it("reads Vietnamese roles, in either Unicode form", () => {
  const text =
    "Nhân viên: Dạ, em chào chị.\nKhách hàng: Máy giặt lại hỏng rồi.\nNhân viên: Bên em sẽ sửa miễn phí.\nChị Nguyễn Thị Hồng: Cảm ơn.";
  for (const form of ["NFC", "NFD"]) expect(said(text.normalize(form))).toEqual(text.replaceAll(": ", "|").split("\n"));
});

it("reads nicknames, numbers, and two people who speak once", () => {
  expect(said("ann: can you send it\nbob: sent at 10:30\nann: thanks")).toEqual([
    "ann|can you send it",
    "bob|sent at 10:30",
    "ann|thanks",
  ]);
  expect(said("[10:32] <ann> is it up?\n[10:33] <bob> yes")).toEqual(["ann|is it up?", "bob|yes"]);
  expect(said("1/2/26, 09:15 - +44 7700 900123: Late again\n1/2/26, 09:16 - mum ❤️: Fine")).toEqual([
    "+44 7700 900123|Late again",
    "mum ❤️|Fine",
  ]);
  expect(said("Ann: Who pays?\nBob: I will pay.")).toEqual(["Ann|Who pays?", "Bob|I will pay."]);
});

it("keeps a title and a list of attendees apart from the turns", () => {
  const text = `Launch planning meeting\nDate: 3 May 2026\nAttendees: Ann Lee, Bob\n\n${writtenAs(UNTIMED.labels)}`;
  expect(said(text)).toEqual(["Launch planning meeting", "Date: 3 May 2026", "Attendees: Ann Lee, Bob", ...EXPECTED]);
});

it("keeps the times under a heading that has a date, and a message that opens like an event", () => {
  const text =
    "March 12, 2026, 9:00AM\nAnn started transcription\nAnn  0:03\nAttached is the bill\nProduct Owner  0:09\nI will pay.";
  expect(sentencesOf(text)).toEqual([
    ["Ann", "Attached is the bill", 3, 9],
    ["Product Owner", "I will pay.", 9, undefined],
  ]);
});

it("gives a turn its wrapped lines, its paragraphs and its own colons", () => {
  const text = `Ann Lee: I spoke to the supplier this morning about the oak for
Marlow Library, and they are short of it.

The reason is this: the mill has closed.
Note: they gave no date.
Bob: Can we wait?
Ann Lee: No.`;
  expect(said(text)).toEqual([
    "Ann Lee|I spoke to the supplier this morning about the oak for Marlow Library, and they are short of it.",
    "Ann Lee|The reason is this: the mill has closed.",
    "Ann Lee|Note: they gave no date.",
    "Bob|Can we wait?",
    "Ann Lee|No.",
  ]);
});

it("leaves out what a chat writes for itself", () => {
  const text = `12/03/2026, 09:14 - Messages and calls are end-to-end encrypted. Tap to learn more.
12/03/2026, 09:15 - Ann: Bring these.
Bob: the tent.
12/03/2026, 09:16 - Bob: <Media omitted>
12/03/2026, 09:17 - Ann added Cy
12/03/2026, 09:18 - Cy: On my way`;
  expect(said(text)).toEqual(["Ann|Bring these.", "Ann|Bob: the tent.", "Cy|On my way"]);
});

it("runs sentences across the times of a video's transcript", () => {
  expect(sentencesOf("0:00\nThe board voted to close the\n0:03\nNorth Pier. Ferries will\n0:07\nmove.")).toEqual([
    [undefined, "The board voted to close the North Pier.", 0, 7],
    [undefined, "Ferries will move.", 3, undefined],
  ]);
});

it.each(
  Object.entries({
    prose: readExample("en/bus-report"),
    notes: "Note: You must save first.\nWarning: You can lose work.\nNote: We keep a copy.\nTip: Use the menu.",
    keys: "Name: Ann Lee\nRole: Engineer\nTeam: Pumps\nOffice: Oslo\nManager: Bob",
    records: "Ship: Tern\nFlag: Norway\nTonnage: 400\n\nShip: Gull\nFlag: Malta\nTonnage: 900",
    settings: "host: example.org\nport: 80\nhost: example.com\nport: 81",
    glossary:
      "Latency: The time that a request takes.\nThroughput: The requests in a second.\nJitter: How latency varies.",
    aspects: "Battery: I love it.\nScreen: Too dim for me.\nKeyboard: I think it is fine.",
    manual: "Install: You run it once.\nUsage: You call it.\nLicense: MIT",
    questions: "Q: Can I pay later?\nA: Yes, you can.\nQ: Can I cancel?\nA: You can.",
    steps: "Step 1: Open your valve.\nStep 2: Check your gauge.\nStep 3: Close it.",
    review: "Pros: I love the screen.\nCons: I hate the keys.\nPros: It is light.\nCons: My desk is small.",
    bullets: "- Ann: I will book the hall.\n- Bob: I will order parts.\n- Ann: I will call.",
    schedule: "09:00 Registration\n09:30 Opening Remarks\n10:00 Keynote: The future of pumps\n11:00 Panel: Valves",
    timeline: "10:32 The server failed.\n10:35 We were paged.\n10:50 We restarted it.",
    log: "2026-03-12 10:00:01 INFO: started\n2026-03-12 10:00:02 ERROR: failed\n2026-03-12 10:00:03 INFO: stopped",
    quotations:
      'The pier closed.\nLee said: "We had no choice."\nCrews objected.\nKim said: "We need it."\nLee said: "I know."',
    headers: "From: Ann Lee\nTo: Bob\nSubject: Can we meet?\n\nI am free on Monday.",
    Vietnamese:
      "Họ tên: Nguyễn Văn An\nĐịa chỉ: Hà Nội\nLưu ý: Bạn cần mang thẻ.\nGhi chú: Tôi đến sớm.\nLưu ý: Bạn đến đúng giờ.",
  }),
)("finds no turns in %s", (_, text) => {
  expect(documentOf(text).structure).toBeNull();
});
