import { range } from "../../lib/collections.ts";
import { defineRules, spelledAs, wordSet } from "./rules.ts";

/** A lone hiragana is a particle, or a piece of a verb's ending. */
const HIRAGANA = range(86).map((offset) => String.fromCharCode(0x3041 + offset));

export const rules = defineRules({
  titles: wordSet("mr mrs ms dr prof st vs"),
  numberLabels: wordSet("no fig vol"),
  abbreviations: wordSet("inc ltd co corp etc"),
  quotationTails: /^(?:[とっのをがはに、]|など)/,
  stopWords: wordSet(`
    ${HIRAGANA.join(" ")} から まで より など では には とは でも ので のは のに ため こと もの これ それ あれ この その あの
    ここ そこ です でした ます ました ませ せん だった ある あり あっ いる いた いま いない する した して しま され された れる れた
    られ られる てい ている ていた てく った って っ たり なる なり なっ ない なか よう という として について による によると によって
    また しかし そして および 私 彼 彼女 何 なぜ どう どの どこ いつ`),
  personal: wordSet("私 僕 我々 私たち あなた"),
  credits: [/(?:^|[（(])(?:写真|撮影|提供|出典|画像)[：:＝=／]|(?:撮影|提供)[）)]$/],
  dangling: spelledAs(`
    ^彼, ^[こそ]れ, ^その, ^この(?!ほど), ^しかし, ^だが, ^でも, ^また, ^そして, ^さらに, ^一方, ^ただし, ^なお, ^したがって, ^例えば`),
  pronouns: spelledAs("^彼, ^[こそ][れの]"),
  firstPerson: wordSet("私 僕 我々 私たち"),
  connectives: /^(?:しかし|また|一方|さらに|なお)、/,
  listCues: spelledAs("禁止, ない, ません, 以下, 次の"),
  notices: [
    spelledAs(
      "無断(?:転載|複製).*禁, こちらをクリック, ^詳しくはこちら, ^続きを読む, (?:メルマガ|ニュースレター).*登録",
    ),
  ],
  asideHeading: spelledAs("^目次$, ^謝辞$, ^参考(?:文献|資料)$, ^関連(?:記事|項目)$, ^脚注$"),
  appendixHeading: spelledAs("^付録"),
});
