import { expect, it } from "vitest";
import { analyzeText } from "../../src/summarize/analysis/text-analysis.ts";

/** Each sentence is a message, the newest first. "✗" marks those that are out of date. */
function expectSuperseded(marked, language = "en") {
  const sentences = marked.map((text) => text.replace("✗ ", ""));
  const { reading } = analyzeText([{ title: "", language, sentences, ages: sentences.map((_, age) => age) }]);
  expect(sentences.map((text, at) => (reading.flawsAt(at).includes("SUPERSEDED") ? `✗ ${text}` : text))).toEqual(
    marked,
  );
}

it.each([
  [["The delivery has moved to 19 June.", "✗ The delivery of the tables is confirmed for June 2nd."]],
  [["The tables will be delivered on 19 June.", "✗ The tables will be delivered on 2 June."]],
  [["The board now meets on Tuesday 9 June.", "✗ The board meets on Tuesday 2 June."]],
  [
    [
      "We have moved the launch from 2 June to 9 June.",
      "✗ Invitations say that we open on 2 June.",
      "Ann is away on 5 June.",
    ],
  ],
  [["The launch is now on the 19th.", "✗ The launch has slipped to 9 June.", "✗ The launch is on 2 June."]],
  [["The talk is at 4:30, not 3 pm.", "✗ The talk starts at 15:00 in the hall."]],
  [["The price has gone up to $1,250.", "✗ The price is $1,100 with delivery.", "The deposit is $200."]],
  [["Correction: the workshop is in Room 12, not Room 4.", "✗ The workshop is in Room 4 on 20 May."]],
  [["The fee is now $150.", "✗ The fee is $120 per person."]],
  [["Let's make it Friday.", "The review is on Monday."]],
  [["Actually we need 14 chairs.", "✗ Please order 12 chairs.", "There are 3 tables."]],
  [["The delivery is on 19 June.", "✗ The delivery of the oak tables is confirmed for 2 June."]],
  [["Bad news: they can't ship until 14 August.", "✗ The pumps ship on 21 July."]],
  [["The meeting in Rome is on 9 June.", "The meeting in Paris is on 2 June."]],
  [["The picnic is cancelled.", "✗ The picnic is on Saturday at 2 pm."]],
  [["The review is postponed to Friday.", "✗ The review is on 2 June."]],
  [["Yes, Friday suits me.", "Could we move the review to Friday?", "✗ The review is on Monday."]],
  [["Could we move the review to Friday?", "The review is on Monday."]],
  [["The picnic is not cancelled.", "The picnic is on Saturday."]],
  [["The delivery is still on 2 June.", "The delivery of the tables is on 2/6."]],
  [["The delivery has moved to 19 June.", "The invoice is due on 30 May."]],
  [["Ann is on leave from 9 June.", "The delivery is on 2 June."]],
  [["I can now confirm that the hall is booked for 2 June.", "The caterers need our numbers by 20 May."]],
  [["Sales in the north rose by 4%.", "Sales in the south fell by 2%."]],
])("%j", (marked) => expectSuperseded(marked));

it.each([
  [["Cuộc họp được dời sang thứ Sáu.", "✗ Cuộc họp diễn ra vào thứ Tư tại phòng 3."]],
  [["Giá mới là 52 triệu đồng.", "✗ Giá trọn gói là 48 triệu đồng.", "Hạn nộp hồ sơ là ngày 2 tháng 6."]],
])("%j", (marked) => expectSuperseded(marked, "vi"));
