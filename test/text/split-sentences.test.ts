import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { normalize } from "../../src/text/normalize.ts";
import { splitSentences } from "../../src/text/sentences/split.ts";
import { splitDocument } from "../../src/text/split-document.ts";
import { countWords } from "../../src/text/words.ts";
import { expectBoundaries, split } from "../support/sentences.ts";
import { wrap } from "../support/wrap.ts";

function expectExactCover(text, language = "en") {
  let position = 0;
  for (const { start, end } of splitSentences(text, language)) {
    const sentence = text.slice(start, end);
    const exact = start >= position && text.slice(position, start).trim() === "" && sentence === sentence.trim();
    if (!exact || end === start || !sentence.isWellFormed()) expect.fail(`bad span ${start}…${end}`);
    position = end;
  }
  expect(text.slice(position).trim()).toBe("");
}

describe("stops", () => {
  it.each([
    "Dr. J. K. Rowling flew to the U.S. on Jan. 5.| She met Gov. Lee.",
    "He moved to the U.S.| The U.S. Senate met at 5 p.m. Tuesday.",
    "Acme Inc. reported a loss.| It owns Bolt Co.| They make nuts, bolts, etc.| Its sales fell.",
    "She said no.| See No. 5 and Fig. 2, e.g. The Times.",
    "See Vol. XL and Circular No. A-11.| Is it good?| not sure.",
    "It took 5 ms.| Nobody noticed.",
    "We chose plan B.| The rest agreed with John F. Kennedy.",
    "BRIDGE CLOSED.| USE THE TUNNEL.",
    "bridge closed.| use the tunnel.",
    "The vote passed.|Members cheered.| See example.org now.",
    "Write to ann.Lee@example.org or open example.org/a.Html and Node.Js today.",
    "Prices rose 3.5% to $1,250.| 12 shops closed.",
    '"The pump failed.| We had no warning.| Everyone ran," she said.',
    '"The pump failed.| We had no warning.| Everyone ran.',
    'They laid a 12" pipe.| It burst.| They laid a 14" pipe.',
    '"Is it safe?" she asked.| "Is it?" Lee asked.| "No!"| Lee left the room.',
    "It was late... too late.| He waited . . .| Nothing came.",
    "The dam held.[3]| The town (and its port) did not.| (Nobody died.)| Work goes on.",
    "The room was clean .| bed was hard .",
    "1. Open the valve.| Wait a minute.",
    "🌧️ Rain fell.| Roads closed.",
    "Crews at the weir on Monday| The river rose overnight.",
    "Pumps arrive at Mill Lane| However, they came too late.",
    "Crews at the weir on Monday| But Lee said that the pumps were late.",
    "Weir collapses after heavy rain| PORT MAREN (AP) — The river rose overnight.",
    "Lee called the new pumps 'a great advance'| The river rose overnight.",
    "Scroll down for video| Crews reached the weir at dawn.",
    "Ann Lee, 42, has denied leaving the gate of the weir open| A senior engineer was charged on Monday after a gate that was left open overnight let the river into 60 homes in Orle.",
    "Anyone who wants to take a tanker over the weir must be a class A driver with at least five years on the road and no offence on record, under rules that begin in May.",
    "Ann Lee (left) at the weir on Monday| Lee has run the pumps for ten years.",
    "The weir before the flood (file photo)| The river rose overnight.",
    "Ann Lee (left) inspects the broken pump| 'We were too late,' she said.",
    "Ann Lee (left) said on Monday Orle had been warned.",
    "The story first ran in the local newspaper The Maren Post last week.",
    "We asked who runs the pumps; and (2) How they are paid for.",
    "She read a book called The river rose and slept.",
    "They all went to see Gone With the Wind in The Hague.",
    "They filmed the horror story It in Toronto last year.",
    "In the dialog box, select This device only and press OK.",
    "Analysts at the shoemaker On said that sales had doubled.",
    "Chapter 3. Results",
    "The plan is paid for under Part A and nothing else.",
  ])("%s", (marked) => expectBoundaries(marked));

  it.each([
    "PGS.TS. Lê Hà ở TP. Huế báo mức tăng 3,5%.| Bà nhận 1.250,5 triệu đồng.",
    "GS. TS. Trần An đến TP.HCM.| Ông ở Q. 3 hai ngày.",
    "Nạn nhân là chị Nguyễn Thị H. (25 tuổi).| Công an đã hỏi anh T.| Theo anh, xe chạy nhanh.",
    'Họ đến tp. HCM.| "Vì sao?" - Ông An hỏi.',
    "Họ mua gạo, muối, v.v. cho dân.| Xe hỏng đèn, còi...| Chủ xe bỏ đi.",
  ])("%s", (marked) => {
    expectBoundaries(marked, "vi");
    expectBoundaries(marked.normalize("NFD"), "vi");
  });
});

describe("citation marks", () => {
  it.each([
    "It is on Tern Island.[1]| It was automated in 1988.[citation needed]| The keeper stayed.[a]| Visitors can climb it.[note 1]| A ferry runs.[5]",
    "The tower is 31 metres tall.[4]: 12–14| Visitors can climb it.[2][3]:\u200a7\u200a| A ferry runs.[6]: xii| It is free.",
    "The lamp is the oldest.[according to whom?]| Some keepers[who?] Lee among them, deny it.",
    'Lee called it "a wonder."[12][13][better source needed]| Few agreed.[3, 5–7]| It stands.[^4]| It leans.',
    "The drug failed.¹²| A second trial began.³˒⁴| It ended early.†| Nobody knows why.",
    "The drug failed.12| A second trial began.3,4| Patients left early.(5)| Nobody knows why.",
    "The drug failed. [1]| A second trial began. [2] [3]| Patients left.| [4] shows why.",
    "Lee et al.[3] found no effect.| See Fig.3 Results and version 2.1 Beta.",
    "灯塔建于1850年。[1][註 2]|它高31米。",
  ])("%s", (marked) => expectBoundaries(marked));
});

describe("legal citations", () => {
  it.each([
    "The court dismissed the claim under Fed. R. Civ. P. 12(b)(6) because the lease had ended.| She appealed.",
    "She relied on Holt v. Pike, 88 F. Supp. 2d 410 (D. Mass. 1999), which concerned a shop.| That case does not help.",
    "See Bell Atl. Corp. v. Twombly, 550 U.S. 544, 127 S. Ct. 1955, 167 L. Ed. 2d 929 (2007).| Id. at 570.| We agree.",
    "It is barred by Cal. Civ. Proc. Code § 340 and Mass. Gen. Laws ch. 186, § 14.| Holt disagrees.",
    "U.S. Const. art. I, § 8, cl. 3 and U.S. Const. amend. XIV apply, as do Fed. R. Evid. 403 and Fed. R. App. P. 4.",
    "Nat'l Fed'n of Indep. Bus. v. Sebelius is cited in 126 Harv. L. Rev. 1 and 77 Fed. Reg. 8725.",
    "Pike v. Tern Mut. Auto. Ins. Co., 12 So. 3d 45 (Fla. Dist. Ct. App. 2009), cert. denied, is the same.",
    "The lease (Compl. ¶ 12; Def.'s Mot. Summ. J. 5) falls under Tex. Prop. Code Ann. § 92 and 735 Ill. Comp. Stat. 5/2.",
    "Notice is due under s. 21 of the Act, Sch. 2, paras. 3 and 4, and reg. 5.| None was given.",
    "They went to Mass.| Father Lee spoke.| She fell ill.| 12 others did too.| He met Ann.| Police came.",
  ])("%s", (marked) => expectBoundaries(marked));
});

describe("lists inside a line", () => {
  it.each([
    "The tenant must not:| 1) keep a dog;| 2) sublet the flat; or| 3) paint the walls.| Rent is due monthly.",
    "The board made three decisions:| 1. Close the pier.| 2. Move the ferries.| They are old.| 3. Add moorings.",
    "Staff must never| (a) Smoke indoors.| (b) Prop a door open.",
    "To do:| 1) drain the tank| 2) replace the valve| 3) refill it",
    "1) Drain the tank| 2) Replace the valve",
    "1. Drain the tank| 2. Replace the valve",
    "1.) Drain the tank.| 2.) Replace the valve.",
    "a. Drain the tank| b. Replace the valve| c. Refill it",
    "It has:| • a new oak roof| • two large wet rooms| • a garden",
    "He may not:| (i) sell the boat;| (ii) lend it out;| (iii) sink it.",
    "The audit covers (1) the pumps, (2) the valves, and (3) the logs.| It ends in May.",
    "The audit covers two things: (1) the age of the pumps; and (2) the state of the valves.",
    "There are three colours: 1) red; 2) green; 3) blue.",
    "The steps are: 1) drain the tank, 2) replace the valve, and 3) refill it.",
    "1. Turn the dial to 2.| Wait a minute.",
    "1. Press button 2.| Wait a minute.",
    "Lee scored 1.| Tran scored 2.| Nobody scored 3.",
    "(1) The tenant must pay, subject to subsection (2) below and to clause (3) of the lease.",
    "It rose (see note 1) in May and fell (see note 2) in June.",
  ])("%s", (marked) => expectBoundaries(marked));

  it("counts as Vietnamese does", () =>
    expectBoundaries(
      "Người thuê không được:| a) nuôi chó mèo;| b) sơn lại tường;| c) cho thuê lại;| d) gây tiếng ồn;| đ) hút thuốc lá;| e) đổi khóa cửa.",
      "vi",
    ));
});

it("reads past a terminal's colour codes", () => {
  const text = "\x1b[32mRain fell.\x1b[0m Roads closed.";
  expectExactCover(text);
  expect(split(text).map(normalize)).toEqual(["Rain fell.", "Roads closed."]);
});

describe("lines", () => {
  it.each([
    "Buy milk|\nWalk the dog|\nCall the bank",
    "buy milk and a dozen eggs from the shop|\nwalk the dog around the lake and back|\ncall the bank",
    "We need:|\n- two pumps|\n- a long hose|\n• sandbags.",
    "1. Open the valve|\n2. Start the pump|\n3) Check the gauge.",
    "Flood report|\nThe river rose overnight.| Roads closed.",
    "Council orders an inquiry into the delay to the new flood wall|\nThe work stopped in September.",
    "# Results|\nsales rose in every region.",
    "Replace the pump in the north station|\nInspect the valves on the east line|\nWork begins on Monday next week.",
    "- The first pump was replaced in the spring, after it had failed for\n  the third time.|\n- The second still runs.",
    "The auditors who visited the harbour in the spring of last year found\n(1) that two of the pumps had never been tested by their owner and\n(2) that the logs were missing.",
    "Auditors find that the pumps at the harbour were never tested by their\nowner|\n\nThe report is out.",
    "The committee met on Tuesday\nand agreed to close the bridge.",
    "The ferry was towed back to the harbour by two tugs belonging to Port\nMaren Salvage.",
    "The harbour board voted on Tuesday to close the north pier for\n\nrepairs.| Engineers found that salt water had rusted the steel\n\npiles.",
    "Tenants must not do these things|\n\nkeep a dog in the flat overnight|\n\nsublet the flat to a paying guest|\n\npaint the walls of the flat.",
  ])("%j", (marked) => expectBoundaries(marked));

  it.each([
    ["en/flood-1", "en"],
    ["en/flood-2", "en"],
    ["en/library-report", "en"],
    ["vi/bao-1", "vi"],
    ["vi/bao-2", "vi"],
  ])("finds the same sentences in %s however it is wrapped", (name, language) => {
    const text = readFileSync(`examples/${name}.txt`, "utf8");
    for (const columns of [60, 66, 72, 76, 80, 100]) {
      const spaced = ["\n\n", "\r\r\n"].map((lineEnd) => wrap(text, columns, lineEnd));
      for (const wrapped of [wrap(text, columns), wrap(text, columns, "\r\n").normalize("NFD"), ...spaced]) {
        expect(split(wrapped, language).map(normalize)).toEqual(split(text, language));
      }
    }
  });
});

it("joins no paragraphs that a file marked", () => {
  const text = "keep a pet, e.g. a dog, in the flat overnight\n\nsublet the flat to a paying guest in summer.";
  const structure = { headings: [], pages: [], items: [0, text.indexOf("sublet")] };
  expect(splitDocument({ text, structure }).spans.map(({ start }) => start)).toEqual(structure.items);
});

describe("runs with no stop", () => {
  const run = Array.from(
    { length: 900 },
    (_, index) => ["water", "rose", "over", "the", "low", "road", "and"][index % 7],
  );

  it("cuts 900 words into pieces, wrapped or not", () => {
    const pieces = split(run.join(" "));
    expect(Math.max(...pieces.map(countWords))).toBeLessThanOrEqual(90);
    expect(pieces.join(" ")).toBe(run.join(" "));
    expect(split(wrap(run.join(" "), 72, "\r\n")).map(normalize)).toEqual(pieces);
  });

  it("cuts at a semicolon where there is one", () => {
    expect(split(`${run.slice(0, 50).join(" ")}; ${run.join(" ")}`)[0]).toMatch(/;$/);
  });
});

describe("offsets", () => {
  it.each(
    [
      "See Tab. ?? Then wait .. Done.",
      `Readings...[${"27 ".repeat(2000)}`,
      "Gió mạnh.\r\n\r\nBiển động.".repeat(2000),
      "\ufeffOne.\r",
      "😀".repeat(5000),
    ].map((text, index) => [index, text]),
  )("cover text %i exactly", (_, text) => expectExactCover(text));

  // A pattern that backtracks would take hours on these, and so hit the test's time limit.
  it.each([
    ".",
    ". ",
    " ",
    "a",
    "a.",
    "A. ",
    '."',
    "\n",
    "a\n",
    "\u0301",
    "1.",
    "[1]",
    "雨",
    "雨 ",
    "\x1b[;",
    ".[",
    ".¹",
    "a: 1) b; 2) ",
    "• a ",
    "to the\n\n",
  ])("cover a long run of %j", (unit) => expectExactCover(`Go ${unit.repeat(200_000)} on.`));

  it("cover any text exactly", () => {
    const awkward = fc.constantFrom(
      ".",
      ". ",
      "?!",
      "…",
      "。",
      " ",
      "\n",
      "\r\n",
      "\u00a0",
      '"',
      "”",
      ")",
      "- ",
      "Dr",
      "น้ำท่วมเมืองเมื่อเช้าวันจันทร์",
      "雨",
      "The",
    );
    const texts = fc.array(fc.oneof(awkward, fc.string({ unit: "grapheme", maxLength: 5 })), {
      maxLength: 80,
      size: "max",
    });
    fc.assert(
      fc.property(texts, fc.constantFrom("en", "vi", "ja", "de", "th"), (parts, language) =>
        expectExactCover(parts.join(""), language),
      ),
      { numRuns: 500 },
    );
  });
});
