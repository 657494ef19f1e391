import { headingOf, holds, opensWith, type SpeechRules, wordSet } from "./rules.ts";

const NUMBERS = "một hai ba bốn năm sáu bảy tám chín mười mươi lăm trăm nghìn ngàn triệu tỷ tỉ";
const PERSON = "(?:tôi|mình|em|anh|chị|bạn|họ|chúng (?:ta|tôi|mình|em)|các (?:bạn|anh|chị)|mọi người|cả nhà)";
/** Most words may be doubled on purpose, as "từ từ" is. */
const STUTTERED = wordSet("tôi mình em thì là mà cái và của sẽ đã chúng");

export const speech: SpeechRules = {
  fields: headingOf(`
    (?:lưu ý|ghi chú|chú ý|cảnh báo|ví dụ|mẹo|hỏi|đáp|câu hỏi|câu|trả lời|ưu điểm|nhược điểm|vấn đề|nguyên nhân|giải pháp|kết quả|kết luận|mục tiêu|nội dung|mô tả|tóm tắt|tiêu đề|chủ đề|ngày|giờ|thời gian|địa điểm|địa chỉ|thành phần|tham dự|họ (?:và )?tên|tên|tuổi|điện thoại|giá|số lượng|sản phẩm|tổng|trạng thái|ảnh|nguồn|xem thêm|(?:bước|điều|chương|phần|bài|hình|bảng) \\d+|nguyên liệu|cách làm|từ|đến|gửi|kính gửi|thứ \\S+|một là|hai là|ba là)(?: \\d+)*`),
  events: headingOf(`
    (?:đã )?bỏ qua (?:tệp )?(?:phương tiện|hình ảnh|video).*, .*(?:phương tiện|hình ảnh|video) (?:đã )?bị (?:bỏ qua|lược bỏ), hình ảnh, tin nhắn (?:này )?đã (?:bị|được) (?:x[oó][aá]|thu hồi),
    tin nhắn và cuộc gọi được mã h[oó][aá].*, cuộc gọi (?:thoại |video )?nhỡ`),
  fillers: wordSet("ừm ờ ờm ừ ơ ưm ậm hừm um uh"),
  asides: headingOf("à, kiểu, kiểu như, nói chung là, thì là"),
  isStutter: (word) => STUTTERED.has(word),
  openings:
    /^(?:(?:dạ|à|ok|okay|rồi|vậy|vậy thì|thế thì|thôi),\s|(?:dạ|vậy thì|thế thì)\s(?=(?:em|anh|chị|mình|tôi|chúng|bên)\s))+/iu,
  greetings: holds(
    `(?:(?:xin |kính )?chào(?: buổi \\S+)?|(?:xin )?c[ảá]m ơn|tạm biệt|xin lỗi|a ?lô|hẹn gặp lại)(?: ${PERSON}| quý (?:khách|vị))*(?: (?:rất )?nhiều)?`,
    "g",
  ),
  backChannels: holds(
    `${PERSON} (?:có )?kh[oỏ][eẻ] không, (?:${PERSON} )?(?:có )?nghe rõ(?: không)?, không có gì, không sao, (?:tôi |em )?không biết, đồng ý, nhất trí, hiểu rồi, vâng, dạ, ạ, à, ok, okay, oke,
    đúng, được, rồi, tốt, tuyệt, chuẩn, thế à, vậy à, nhé, nha, (?:ha)+, (?:hi)+`,
    "g",
  ),
  stopWords: wordSet("ạ à dạ vâng nhé nha nhỉ ok okay thôi đấy ấy thế kiểu nghĩ em bạn ta luôn"),
  numbers: wordSet(NUMBERS),
  amounts: holds(
    `\\d\\S*, (?:${NUMBERS.replaceAll(" ", "|")}) (?:mươi|trăm|nghìn|ngàn|triệu|tỷ|tỉ|đồng|phần trăm|ngày|tuần|tháng), thứ (?:hai|ba|tư|năm|sáu|bảy), chủ nhật`,
  ),
  decisions: holds(
    "quyết định, thống nhất, chốt, kết luận, tóm lại, phê duyệt, thông qua, cam kết, giao cho, phụ trách, hạn chót, sẽ, cần phải",
  ),
  purposes: holds(
    "(?:hôm nay|cuộc họp|buổi họp) (?:\\S+ ){0,4}(?:bàn|họp|thảo luận|về), mục (?:tiêu|đích), (?:tôi|em|mình) (?:muốn|cần)",
  ),
  hedges: holds("không biết, không chắc, chưa chắc, có lẽ, hình như, chắc là"),
  clauseOpeners: opensWith(`
    ừm, ờ, nhưng, tuy nhiên, sau đó, tiếp theo, cuối cùng, đầu tiên, bây giờ, hôm nay, ngoài ra, vì vậy, cho nên, thế là, vậy là, tóm lại, (?:và|rồi|nên|còn) ${PERSON}`),
  subjects: opensWith(
    `${PERSON} (?:sẽ|đã|đang|phải|cần|có|không|thấy|muốn|cũng), chúng (?:ta|tôi), tôi, nếu, bởi vì, vì, toàn bộ, tổng`,
  ),
  leaners: wordSet("chúng tôi mình thì mà rằng nếu vì khi nên nhưng rất không cái bởi ừm ờ"),
};
