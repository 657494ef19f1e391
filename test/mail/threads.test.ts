import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findMail } from "../../src/text/mail/thread.ts";
import { splitDocument } from "../../src/text/split-document.ts";
import { readSentence, turnAt } from "../../src/text/turns/turns.ts";
import { wrap } from "../support/wrap.ts";

const thread = (name) => readFileSync(`test/fixtures/mail/${name}.txt`, "utf8");

/** Each sentence after its message's age and its author. */
function read(text) {
  const document = { text, ...splitDocument({ text }) };
  const turns = document.structure?.turns ?? [];
  return document.spans.map((span) => {
    const { age, speaker = "?" } = turns[turnAt(turns, span.start)] ?? {};
    return `${age} ${speaker}: ${readSentence(document, span)}`;
  });
}

const THREADS = {
  "quoted-mail": [
    "0 Mira Holt: The delivery has moved to 19 June because the supplier is short of oak.",
    "1 Owen Pike: The delivery of the oak tables is confirmed for 2 June and the driver will call an hour ahead.",
    "1 Owen Pike: Please make sure that the loading bay is clear for the delivery, because the oak tables come on three pallets.",
    "2 Mira Holt: Could you tell me when the oak tables will be delivered?",
    "2 Mira Holt: We need the tables before the reading room opens.",
  ],
  outlook: [
    "0 Priya Nair: I hope you are well.",
    "0 Priya Nair: Finance has revised the budget for the roof to £48,000, because the scaffolding costs more than we thought.",
    "0 Priya Nair: Please hold any orders for slate until I have signed the contract.",
    "0 Priya Nair: Let me know if you have any questions.",
    "1 Owen Pike: The budget for the roof is £42,000, including the gutters.",
    "1 Owen Pike: The builders can start on 1 July and will need three weeks.",
    "2 Mira Holt: Rain came through the library roof again on Sunday and soaked two shelves of maps.",
    "2 Mira Holt: Can you find out what a new roof would cost?",
  ],
  apple: [
    "0 ?: Sorry, make that Friday.",
    "1 Owen Pike: the fire drill is on Thursday and everyone must leave by the east stairs.",
    "1 Owen Pike: The lifts will be switched off for an hour.",
    "2 Mira Holt: When is the next fire drill?",
    "2 Mira Holt: We have a school visit to plan around it.",
  ],
  thunderbird: [
    "0 Mira Holt: The upgrade is postponed to 26 May, because the new disks have not come.",
    "1 Owen Pike: Do you still need the old search page?",
    "0 Mira Holt: Yes, the schools use the old search page every week, so please keep it.",
    "2 Owen Pike: We plan to upgrade the catalogue server on 12 May, starting in the evening.",
    "2 Owen Pike: The catalogue will be offline for about four hours.",
  ],
  "gmail-page": [
    "2 Mira Holt: The opening of the reading room starts at 3 pm in the main hall.",
    "2 Mira Holt: The mayor will cut the ribbon and say a few words.",
    "1 Owen Pike: The mayor is in court until four.",
    "1 Owen Pike: Could we move the opening to 5 pm?",
    "0 Mira Holt: Yes, 5 pm is fine, and I will tell the caterers.",
  ],
  vietnamese: [
    "0 Lê Thị Hà: Lịch giao bàn ghế được dời sang ngày 19/6 vì nhà cung cấp thiếu gỗ sồi.",
    "0 Lê Thị Hà: Anh báo lại cho bộ phận kho giúp em nhé.",
    "1 Trần Văn Nam: Anh xác nhận lịch giao bàn ghế là ngày 2/6 tại kho Long Biên.",
    "1 Trần Văn Nam: Xe tải cần vào cổng phía sau vì cổng trước đang sửa.",
    "2 Lê Thị Hà: Công ty em đã đóng xong 40 bộ bàn ghế cho thư viện.",
  ],
  forwarded: [
    "0 Mira Holt: Owen, the council wants our answer by the end of the month.",
    "1 Ann Lee: The council has awarded the library a grant for the map room.",
    "1 Ann Lee: P.S. The grant may not be spent on salaries.",
  ],
};

it.each(Object.entries(THREADS))("reads %s, however it is saved", (name, expected) => {
  const text = thread(name);
  for (const saved of [
    text,
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
    text.normalize("NFD"),
    text.replaceAll("\n", " \n"),
  ]) {
    expect(read(saved)).toEqual(expected);
  }
});

it("takes the subject for the title, unless one is given", () => {
  const titleOf = (name, title) => splitDocument({ text: thread(name), title }).title;
  expect(["outlook", "gmail-page", "vietnamese"].map((name) => titleOf(name))).toEqual([
    "RE: Library roof",
    "Reading room opening",
    "Giao bàn ghế",
  ]);
  expect(titleOf("outlook", "Roof")).toBe("Roof");
});

it.each([
  "On Mon, May 4, 2026 at 9:12\u202fAM Owen Pike <owen@example.org> wrote:",
  "On Mon, May 4, 2026 at 9:12 AM Owen Pike <\nowen@example.org> wrote:",
  'On 4 May 2026 09:12, "Pike, Owen" <owen2026@example.org>\nwrote:',
  "On 5/4/26 9:12 AM, Owen Pike wrote:",
  "On Monday, May 4, 2026, 09:12:33 AM GMT+7, Owen Pike <owen@example.org> wrote:",
  "On Mon, May 04, 2026 at 09:12:33AM +0100, Owen Pike wrote:",
  "Owen Pike <owen@example.org> writes:",
  "---- On Mon, 04 May 2026 09:12:36 +0530 Owen Pike<owen@example.org> wrote ----",
  "Owen Pike <owen@example.org> schrieb:",
  "Owen Pike wrote on 04/05/2026 09:12:",
  "2026-05-04 9:12 GMT+07:00 Owen Pike <owen@example.org>:",
  "Vào 09:12, Th 2, 4 thg 5, 2026 Owen Pike <owen@example.org> đã viết:",
  "Vào ngày 4 thg 5, 2026, lúc 09:12, Owen Pike <owen@example.org> đã viết:",
  "Ngày 04/05/2026 9:12 SA, Owen Pike viết:",
  "Le lun. 4 mai 2026 à 09:12, Owen Pike <owen@example.org> a écrit :",
  "Am 04.05.26 um 09:12 schrieb Owen Pike:",
  "Den mån 4 maj 2026 kl 09:12 skrev Owen Pike <owen@example.org>:",
])("finds the author in %j", (attribution) => {
  expect(read(`${attribution}\n> The pier is shut.\n\nIt opens in May.`)).toEqual([
    "1 Owen Pike: The pier is shut.",
    "0 ?: It opens in May.",
  ]);
});

const mail = (from, date, body) =>
  `From: ${from} <${from}@example.org>\nDate: ${date}\nSubject: Pier\nTo: all@example.org\n\n${body}\n\n`;

it("orders whole mails by their dates, and reads what they quote once", () => {
  const first = "The pier is shut until the piles have been replaced.";
  const quoted = `On 4 May 2026 at 09:12, Mira@example.org wrote:\n> ${wrap(first, 30, "\n> ")}`;
  const text = mail("Mira", "4 May 2026 09:12", first) + mail("Owen", "5 May 2026 08:00", `I agree.\n\n${quoted}`);
  expect(read(text)).toEqual([`2 Mira: ${first}`, "0 Owen: I agree."]);
});

it("keeps the same words from two people", () => {
  const text = mail("Mira", "5 May 2026 09:12", "I can come.") + mail("Owen", "4 May 2026 08:00", "I can come.");
  expect(read(text)).toEqual(["0 Mira: I can come.", "1 Owen: I can come."]);
});

it("mends a quoted line that was wrapped again", () => {
  const text = `No.\n\nOn 5/4/26 9:12 AM, Owen wrote:\n> The ferries will use the south pier until the work on the north one is\nfinished\n> in the autumn.`;
  expect(read(text)[1]).toMatch(/^1 Owen: The ferries .* is finished in the autumn\.$/);
});

it.each([
  "Thanks!\n\nThe pier opens in May.",
  "These people are coming:\n\nAnn Lee\nOwen Pike",
  "Which day suits you?\n\nFriday",
  "The order is ready.\n\nBest Buy will deliver it",
  "This message is confidential, so do not tell Owen about the sale.",
  "Thanks for the plans, but the ramp is too steep.",
  "Hello Kitty bags are sold out.",
  "The room is booked.\n\nCall Ann on 020 7946 0011 if the door is locked.",
  "The room is booked.\n\nNext Steps\n\nAnn will send the agenda to ann@example.org by Friday.",
])("keeps what only looks like a greeting, a signature or a disclaimer: %j", (body) => {
  const words = (text) => text.replace("Thanks!", "").match(/\w+/g);
  const sentences = read(mail("Mira", "4 May 2026 09:12", body)).map((line) => line.replace("0 Mira: ", ""));
  expect(words(sentences.join(" "))).toEqual(words(body));
});

it.each([
  "Raj/Sam,\n\nThe pier is shut.\n\nM.",
  "Team -\nThe pier is shut.\nThanks & Best regards,\nMira Holt (Ms.)\nHarbour office",
  "The pier is shut.\n\nIf you are not the intended recipient, delete it.\n\nNo tax advice in this communication may be relied on.",
  "The pier is shut.\n-Mira\n\n_______\nharbour mailing list\nharbour@example.org\nhttps://example.org/harbour",
])("leaves only what is said in %j", (body) => {
  expect(read(mail("Mira", "4 May 2026 09:12", body))).toEqual(["0 Mira: The pier is shut."]);
});

it("reads one informal mail with no header", () => {
  expect(read("The pier is shut.\n\nSent from my iPhone")).toEqual(["0 ?: The pier is shut."]);
  expect(read("Hi Owen,\n\nThe pier is shut.\n\nCheers,\nMira\n020 7946 0011")).toEqual(["0 Mira: The pier is shut."]);
});

describe("prose", () => {
  it.each([
    "Lee was unmoved.\n\nOn 4 May 1922, Lee wrote:\n\n> The pier must go.\n> It is rotten.\n\nIt stood for a century.",
    "The mayor objected.\n\nOn May 4, 2020, at 9:12 a.m., Lee wrote:\n\n> The pier must go.",
    "The rule is short.\n\n> No dogs.\n>\n>> Except guide dogs.\n\nFew obey it.",
    "MEMORANDUM\n\nTo: All staff\nFrom: The director\nDate: 4 May 2026\nSubject: The pier\n\nThe pier is shut.",
    "Your ticket\n\nFrom: Maren\nTo: Orle\nDate: 4 May 2026 09:12\n\nBoard ten minutes early.",
    "From: the archives of the harbour board.\n\nThe pier was built in 1850. Write to ann@example.org for a copy.",
    "The card reached Maren in May.\n\nSent from the front in 1916.",
    "Dear shareholders,\n\nProfits rose. As the poet says:\n\n> All things pass.\n\nSincerely,\nAnn Lee",
  ])("is not mail: %j", (text) => expect(findMail(text)).toBeUndefined());

  it("is not mail in any example", () => {
    const names = readdirSync("examples", { recursive: true }).filter((name) => name.endsWith(".txt"));
    expect(names.filter((name) => findMail(readFileSync(`examples/${name}`, "utf8")))).toEqual([]);
  });
});

describe("any thread", () => {
  const NAMES = ["Mira Holt", "Owen Pike", "Trần Văn Nam"];
  const WORDS = "pier ferry tide crane rope harbour lamp cargo 🌧️ café".split(" ");
  const quote = (text) => text.replace(/^/gm, "> ");
  const address = (name) => `${name} <p${NAMES.indexOf(name)}@example.org>`;
  const CLIENTS = [
    (own, name, old) => `${own}\n\nOn Mon, 4 May 2026 at 09:12, ${address(name)} wrote:\n${quote(old)}`,
    (own, name, old) => `${own}\n\n${quote(`On May 4, 2026, at 9:12 AM, ${address(name)} wrote:\n\n${old}`)}`,
    (own, name, old) => `On 04/05/2026 09:12, ${address(name)} wrote:\n${quote(old)}\n\n${own}`,
    (own, name, old) => `${own}\n\n____\nFrom: ${address(name)}\nSent: 4 May 2026 09:12\nSubject: Pier\n\n${old}`,
  ];
  const message = fc.record({
    name: fc.constantFrom(...NAMES),
    client: fc.constantFrom(...CLIENTS),
    words: fc.array(fc.constantFrom(...WORDS), { minLength: 4, maxLength: 30 }),
  });

  it("gives each sentence once, under its author and in its order, whatever clients quoted it", () => {
    fc.assert(
      fc.property(fc.array(message, { minLength: 2, maxLength: 7 }), (messages) => {
        const said = messages.map(({ words }, at) => `The ${words.join(" ")} is number n${at} here.`);
        const text = messages.reduce((old, { name, client }, at) => {
          const own = `Hi all,\n\n${wrap(said[at], 64)}\n\nRegards,\n${name}`;
          return at === 0 ? own : client(own, messages[at - 1].name, old);
        }, "");
        const expected = messages.map(({ name }, at) => `${messages.length - 1 - at} ${name}: ${said[at]}`);
        expect(read(text).sort()).toEqual(expected.sort());
      }),
      { numRuns: 200 },
    );
  });

  it("has exact offsets, whatever its lines are", () => {
    const lines = Object.keys(THREADS).flatMap((name) => thread(name).split("\n"));
    const line = fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...lines) }, fc.string({ unit: "grapheme" }));
    const texts = fc.array(
      fc.tuple(fc.constantFrom("", "", "> ", ">>", " "), line, fc.constantFrom("\n", "\r\n", "\n\n", " ")),
      { maxLength: 40, size: "max" },
    );
    fc.assert(
      fc.property(texts, (parts) => {
        const text = parts.flat().join("");
        const turns = findMail(text)?.conversation.turns;
        if (!turns) return;
        for (const [at, { start, end }] of turns.entries()) {
          expect(start).toBeGreaterThanOrEqual(turns[at - 1]?.end ?? 0);
          expect(text.slice(start, end)).toMatch(/^\S(?:.*\S)?$/s);
          expect(text.slice(start, end).isWellFormed()).toBe(true);
        }
        for (const { start, end } of splitDocument({ text, language: "en" }).spans) {
          const turn = turns[turnAt(turns, start)];
          expect(turn.start <= start && start < end && end <= turn.end).toBe(true);
        }
      }),
      { numRuns: 400 },
    );
  });

  // Work that grew with the square of the length would take hours on these, and so hit the test's time limit.
  it.each([
    ">",
    "> ",
    " ",
    "\n",
    "a",
    "a@",
    "Ann Lee\n",
    "Thanks,\n",
    "--\n",
    "To: a\n",
    "X-A: b\n",
    "On 1\n",
    "this email ",
    "From: a@b.c\nTo: d\n\nWe met.\n",
    "On 5/4/26 9:12 AM, Owen wrote:\n> We met.\n",
    "> We met.\nYes.\n",
  ])("reads a long run of %j", (unit) => {
    const text = mail("Mira", "4 May 2026 09:12", `We met.\n\n${unit.repeat(600_000 / unit.length)}`);
    expect(findMail(text)?.conversation.turns[0].speaker).toBe("Mira");
  });
});
