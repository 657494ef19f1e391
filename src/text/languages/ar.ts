import { defineRules, headingOf, holds, opensWith, wordSet } from "./rules.ts";
import { remembering, stripping } from "./stems.ts";

/** The article, with the particles that are written onto it; or "and" alone, before a long word. */
const PREFIX = /^(?:و?(?:[بكف]?ال|لل)(?=..)|و(?=....))/;
/** A shorter word that ends so is seldom a masculine plural. */
const PLURAL = /(?<=....)[وي]ن$/;
const strip = stripping(3, "ها هم", "ان ات", "يه ه ي ا");

/** Writers differ over the hamza and over the dots of a last letter. */
const respell = (word: string) => word.replace(/[أإآ]/g, "ا").replace(/ى$/, "ي").replace(/ة$/, "ه");

const STOP_WORDS = `
  في من إلى الى على عن مع أن ان إن أنه إنه أنها لا لم لن ما ماذا لماذا متى أين كيف كم هل قد لقد كان كانت يكون تكون هو هي
  هم أنا نحن أنت هذا هذه ذلك تلك هؤلاء الذي التي الذين كل بعض غير بين بعد قبل عند حتى منذ خلال حيث إذا إذ ثم أو أي كما
  لكن بل أيضا فيه فيها به بها له لها لهم منه منها عليه عليها تم قال قالت نحو حول ضد دون أكثر هناك`;

export const rules = defineRules({
  titles: wordSet("د أ ا mr mrs dr"),
  numberLabels: wordSet("ص ج ط ت"),
  abbreviations: wordSet("ق م ه إلخ الخ"),
  openers: wordSet("وقد وفي وكان وكانت وقال وقالت ولكن لكن وهو وهي هذا هذه ثم كما أما إن"),
  joiners: wordSet("في من إلى على عن مع أن و أو التي الذي"),
  speechVerbs: wordSet("قال قالت سأل سألت أضاف أضافت"),
  // Each also with "and" written onto it.
  stopWords: wordSet(`و ${STOP_WORDS.replace(/\S+/g, "$& و$&")}`),
  personal: wordSet("أنا نحن أنت أنتم لي لنا"),
  stem: remembering((word) => strip(respell(word).replace(PREFIX, "").replace(PLURAL, ""))),
  credits: [/(?:^|[ (])(?:تصوير|الصورة|المصدر): /],
  // Not "and", which opens most sentences.
  dangling: opensWith(`
    و?(?:هو|هي|هم|هذا|هذه|ذلك|هؤلاء), و?لكن(?:ه|ها|هم)?, و?لذلك, كما, ثم, و?مع ذلك, و?أضافت?, بالإضافة إلى ذلك`),
  pronouns: opensWith("و?(?:هو|هي|هم|هذا|هذه|ذلك|هؤلاء), و?لكن(?:ه|ها|هم)"),
  firstPerson: wordSet("أنا نحن لي لنا"),
  listCues: holds("لا, يمنع, ممنوع, يحظر, التالية, يلي"),
  notices: [/^اشترك (في|الآن) |^(اضغط|انقر) هنا|^اقرأ (أيضا|المزيد)|^تابع(ونا|نا) على |جميع الحقوق محفوظة/],
  asideHeading: headingOf(
    "(?:فهرس )?المحتويات, الفهرس, شكر وتقدير, (?:قائمة )?المراجع, المصادر(?: والمراجع)?, انظر أيضا",
  ),
  appendixHeading: headingOf("(?:ال)?ملحق(?: .*)?, الملاحق"),
});
