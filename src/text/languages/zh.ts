import { defineRules, spelledAs, wordSet } from "./rules.ts";

// Simplified and traditional forms stand side by side.
export const rules = defineRules({
  titles: wordSet("mr mrs ms dr prof st vs"),
  numberLabels: wordSet("no fig vol"),
  abbreviations: wordSet("inc ltd co corp etc"),
  quotationTails: /^(?:[，、；的]|[^，。！？“「]{1,16}(?:[说說问問]道?|表示|回答)。)/,
  stopWords: wordSet(`
    的 了 在 是 和 与 與 及 或 也 都 就 还 還 又 而 但 但是 并 並 把 被 对 對 从 從 向 到 为 為 以 于 於 由 将 將 已 已经 已經
    有 没有 沒有 不 这 這 那 这些 這些 这个 這個 那些 其 该 該 此 之 所 等 着 著 过 過 地 得 个 個 一 一个 一個 上 中 下 后 後
    时 時 我 你 您 他 她 它 我们 我們 你们 你們 他们 他們 她们 它们 们 們 说 說 表示 会 會 能 可以 要 很 更 最 因为 因為 所以
    如果 以及 吗 嗎 呢 吧 什么 什麼 为什么 為什麼 怎么 怎麼 如何 哪 哪些 谁 誰 多少`),
  personal: wordSet("我 我们 我們 你 您 你们 你們"),
  credits: [
    /(?:^|[（(])(?:图片来源|圖片來源|来源|來源|摄影|攝影|[图圖]|(?:责任)?编辑|(?:責任)?編輯)[：:／/]|[摄攝][）)]?$/,
  ],
  dangling: spelledAs(`
    ^[他她它], ^[这這那](?![天年]), ^其中, ^但, ^不[过過], ^然而, ^而且, ^因此, ^所以, ^此外, ^另外, ^同[时時], ^与此同时, ^例如,
    ^[对對]此, ^[随隨][后後]`),
  pronouns: spelledAs("^[他她它这這那], ^其中, ^[对對]此"),
  firstPerson: wordSet("我 我们 我們"),
  connectives: /^(?:但是|然而|此外|另外|同时|同時|不过|不過)，/,
  listCues: spelledAs("禁止, 不得, 不要, 严禁, 嚴禁, 以下, 下列, 如下"),
  notices: [
    spelledAs(
      "^(?:欢迎|歡迎|请|請)(?:订阅|訂閱|关注|關注), ^[点點][击擊](?:这里|這裡|此[处處]), 版[权權]所有, 未[经經].*不得[转轉][载載]",
    ),
  ],
  asideHeading: spelledAs(
    "^目[录錄]$, ^致[谢謝]$, ^[参參]考(?:文[献獻]|[资資]料)$, ^相[关關](?:[阅閱][读讀]|新[闻聞])$",
  ),
  appendixHeading: spelledAs("^附[录錄]"),
});
