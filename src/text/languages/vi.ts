import { defineRules, headingOf, opensWith, wordSet } from "./rules.ts";

export const rules = defineRules({
  titles: wordSet(`
    gs pgs ts tskh ths th.s bs bsck cki ckii ds ks kts ls nsnd nsưt ngnd ngưt tp tx tt mr mrs ms dr st vs`),
  numberLabels: wordSet("q p tr no đt"),
  abbreviations: wordSet("v.v vv tp inc ltd co corp jr"),
  openers: wordSet(`
    anh bà bên các chị cho chúng còn cũng cụ do dù đây để đến điều đó được hiện họ khi lúc một mỗi năm nếu ngày ngoài
    người nhiều như nhưng những ông ở qua riêng sau song tại theo tôi trong trên trước từ tuy và vào về vì việc với vụ`),
  // No starters: the names of offices and places open with a capital and run on in lower case.
  partNames: wordSet("chương phần mục điều bài bước bảng hình"),
  joiners: wordSet("và của các những một là với tại ở cho trong để được bị đã đang sẽ từ"),
  speechVerbs: wordSet("nói hỏi đáp kể"),
  stopWords: wordSet(`
    ai anh bà bị bởi các cái cả chỉ cho chứ chưa chúng có còn của cũng cùng đã đang đây để đến đều đó được gì hay hoặc
    họ hơn khi không là lại lên mà mình mỗi một nào này nên nếu nhiều như nhưng những nữa ông ở ra rằng rất rồi sau sẽ
    tại theo thì tới tôi trên trong từ từng và vẫn vào vậy về vì việc với vừa`),
  personal: wordSet("tôi mình ta em bạn"),
  credits: [/(?:^|[(.–-] ?)(?:ảnh|nguồn|video|clip|đồ h[oọ][aạ])(?: minh h[oọ][aạ]| ảnh)? ?(?::|\)|\.?$)/iu],
  dangling: opensWith(`
    tuy nhiên, tuy vậy, nhưng, và, còn, đó, đây, họ, do (?:đó|vậy), vì (?:vậy|thế), bởi vậy, như vậy,
    thế nhưng, sau đó, trước đó, theo đó, trong đó, qua đó, từ đó, khi đó, trong khi đó, ngoài ra, bên cạnh đó,
    đồng thời, cụ thể, mặt khác, ngược lại, (?:điều|việc) (?:này|đó),
    (?:\\S+ ){0,6}(?:ông|bà|anh|chị|cô|người|vị) này`),
  pronouns: opensWith("họ, đó, đây, (?:điều|việc) (?:này|đó), (?:\\S+ ){0,6}(?:ông|bà|anh|chị|cô|người|vị) này"),
  notices: [
    /^(xem thêm|tin liên quan) |^đọc thêm (tại|bài|tin|về) /,
    /^(hãy |mời bạn )?đăng ký (để )?nhận (bản )?tin( |$)/,
    /^(bấm|nhấn) vào đây( |$)/,
    /^(hãy )?theo dõi .* trên (facebook|google news|zalo)($| để )/,
    /^mời (quý |các )?(bạn đọc|độc giả|bạn|vị) .*(xem|theo dõi|đón đọc)( |$)/,
    /^(\d{4} |copyright .*)bản quyền thuộc( |$)/,
    /^(nhóm tác giả|tác giả|chúng tôi) xin (chân thành |trân trọng )?(gửi lời )?c[ảá]m ơn( |$)/,
  ],
  asideHeading: headingOf(`
    mục lục, lời (?:c[ảá]m ơn|tựa|nói đầu|cam đoan), danh mục (?:các )?(?:bảng|hình|từ|chữ).*, (?:từ|chữ) viết tắt,
    (?:về |nhóm )?tác giả, bản quyền, (?:thông tin )?liên hệ, tin liên quan, (?:danh mục )?tài liệu tham khảo`),
  appendixHeading: headingOf("phụ lục(?: (?:[a-z]|\\d+|[ivx]+)(?: .*)?)?"),
});
