import { headingOf, holds, opensWith, type SpeechRules, wordSet } from "./rules.ts";

const NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion`;
const NUMBER = `(?:\\d+|${NUMBERS.replace(/\s+/g, "|")})`;
const SUBJECT = "(?:i|we|you|he|she|they|it|there)";
const VERB = "(?:s|is|are|was|were|has|have|had|will|would|can|could|should|costs?|took|went|came|said|[a-z]{3,}ed)";
/** People mean these twice. */
const DOUBLED = wordSet("had very really many much long far big no not never bye blah ha do her double point oh");

export const speech: SpeechRules = {
  fields: headingOf(`
    (?:\\S+ )?(?:notes?|nb|ps|p s|warning|warn|caution|danger|important|notice|tips?|hint|examples?|e g|update[ds]?|edit|correction|todo|tl dr|info|error|debug|trace|fatal|q|question|answer|faq|pros?|cons?|myth|fact|claim|verdict|rating|review|good|bad|do|don t|before|after|true|false|yes|no|problem|issue|symptom|cause|solution|fix|remedy|workaround|risk|impact|mitigation|reason|rationale|finding|recommendation|response|decision|decided|resolved|motion|actions?|items?|owner|status|priority|deadline|due|step|option|phase|rule|goal|objective|purpose|background|context|methods?|results?|conclusions?|summary|abstract|description|details|definition|input|output|expected|actual|given|when|then|why|what|where|who|how|from|to|cc|bcc|sent|subject|re|date|time|am|pm|duration|location|venue|place|title|topic|agenda|attendees|participants|present|absent|apologies|name|address|e ?mail|phone|tel|website|url|link|id|type|category|version|price|cost|total|amount|quantity|size|colou?r|weight|age|product|model|source|photo|image|picture|video|caption|credit|figure|fig|table|chapter|section|part|day|week|related|read more|see also|watch|ingredients|directions|keywords|(?:mon|tues|wednes|thurs|fri|satur|sun)day)(?: \\d+)*`),
  events: headingOf(`
    (?:media|image|video|audio|sticker|gif|document|contact card) omitted, attached \\d+ .*, .* file attached, null,
    (?:this message was|you) deleted(?: this message)?, missed (?:voice|video) call.*, messages and calls are end to end encrypted.*,
    (?:\\S+ ){0,4}(?:started|stopped) (?:transcription|recording), (?:\\S+ ){0,4}(?:joined|left) the (?:meeting|channel|chat),
    repl(?:y|ies)(?: last reply .*)?, last reply .*, view thread, edited, reacted to .*`),
  fillers: wordSet("um umm ummm uh uhh uhm er erm ah eh hm hmm hmmm mm mmm mm-hmm"),
  asides: headingOf("you know, i mean, like, sort of, kind of"),
  isStutter: (word) => /^[a-z']+$/.test(word) && !DOUBLED.has(word),
  openings:
    /^(?:(?:okay|ok|'kay|alright|all right|yeah|yep|oh|well|right|so|and|but|now|anyway|like|actually|basically|(?:hi|hello|hey|thanks|thank you)(?: all| everyone)?),\s|(?:okay|ok|alright|yeah|oh)\s(?!(?:is|was|with|by|to|for)\b)|(?:so|and|but|well)\s(?=(?:so|then|i|we|you|it|they|the|this|there|our|my|if|now|today|please|let|that's|basically)\b))+/i,
  greetings: holds(
    `(?:hi|hello|hey|dear|welcome(?: back)?|(?:good )?(?:morning|afternoon|evening)|good (?:night|day)|(?:good)?bye|cheers|thx|sorry|
    (?:thanks|thank you|many thanks)(?: (?:very|so) much| a lot)?(?: all| everyone| everybody)?(?: for (?:coming|joining|calling|watching|listening|having me|waiting|your (?:time|help|call|patience)))?)(?: all| everyone| everybody| guys| folks| team| sir| madam)?`.replace(
      /\n +/,
      "",
    ),
    "g",
  ),
  backChannels: holds(
    `how (?:are|re) (?:you|things)(?: all| doing)?(?: today)?, how s it going, how (?:can|may) i help(?: you)?(?: today)?, (?:nice|good|pleased|glad) to (?:meet|see) you,
    see you(?: all)?(?: later| soon| then| tomorrow| next (?:time|week))?, talk (?:to you )?(?:soon|later), take care, hope (?:your?|everyone) (?:\\S+ ){1,3}well, hope you (?:all )?had a (?:nice|good) \\S+,
    have a (?:good|nice|great) (?:day|one|weekend|evening), you re welcome, can (?:you|everyone|everybody)(?: all)? (?:hear|see) (?:me|my screen), you re (?:on mute|muted), loud and clear,
    no (?:problem|worries), of course, excuse me, go (?:ahead|on), i see, i (?:don t )?know, i (?:don t )?(?:think|guess)(?: so)?, dunno, i agree, got it, will do, me too,
    (?:sounds|looks) (?:good|great|fine), makes sense, fair enough, good (?:point|idea|question), here we go, there we go, all right, uh huh, uh oh,
    yes, yeah, yep, yup, no, nope, ok, okay, kay, alright, right, sure, fine, good, great, cool, nice, perfect, excellent, awesome, exactly, absolutely,
    definitely, indeed, true, agreed, noted, understood, really, well, oh, ooh, wow, oops, huh, lol, (?:ha)+, please`,
    "g",
  ),
  stopWords: wordSet(`
    yeah yes yep okay ok kay alright oh well right like know mean think thought guess suppose gonna wanna gotta dunno kinda
    kind sort thing things stuff something anything everything really actually basically maybe probably perhaps quite pretty bit
    lot little get got getting go goes going say saying see look let cause one way want sure good doesn didn isn wouldn us
    anyway whatever obviously thank thanks sorry please`),
  numbers: wordSet(NUMBERS),
  amounts: holds(`
    ${NUMBER} (?:euros?|dollars?|pounds?|cents?|percent|per cent|hundred|thousand|million|billion|days?|weeks?|months?|years?|o clock|[ap]m), \\d{2,}\\S*, \\d\\S+,
    (?:twelve|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety) ${NUMBER}, (?:by|on|until|before|next) (?:mon|tues|wednes|thurs|fri|satur|sun)day,
    january, february, april, june, july, august, september, october, november, december`),
  decisions: holds(`
    decided, (?:the|our|final) decision (?:is|was), agreed (?:to|that|on), (?:we|all) agree, approved, voted, resolved, settled, concluded, in conclusion, promised?, confirmed, deadline, action items?,
    ^(?:\\S+ ){0,3}to (?:sum up|summari[sz]e), in summary, recap, (?:go|going|stick) with, go for, let s (?!see|say|just|start|get started|move on)\\S+,
    (?:we|i) (?:ll|will|shall|won t) (?!be|have|see|get|just|say|go)\\S+, we (?:re|are) (?:not )?(?:going to|gonna) (?!be|have to|talk)\\S+,
    we (?:need|have|want) to, we (?:must|should), (?:has|have|needs?) to be, (?:should|must) (?:be|have), (?:will|can) you (?:send|take|book|write|check), (?<!(?:^| )(?:i|we|you|it|that|they) )will`),
  purposes: holds(`
    agenda, (?:this|our|today s) (?:\\S+ ){0,3}(?:meeting|session) (?:is|on|about|will), (?:this|today|afternoon|morning) is (?:our|the) (?:\\S+ ){0,3}(?:meeting|session),
    (?:our|the) (?:main )?(?:aim|goal|purpose|objective|target)s?, (?:talk|talking) about, discuss, here to, (?:i m|i am) calling, i (?:d|would) like (?:to|a), i (?:want|need) (?:to|a)`),
  hedges: holds(
    "^(?:and |but |so )?(?:if|because|cause), don t know, dunno, not sure, maybe, i guess, i suppose, or something, whatever, i wonder, kind of, sort of, stuff",
  ),
  clauseOpeners: opensWith(`
    um, uh, okay, alright, anyway, however, but, then, after that, meanwhile, finally, and (?:then|so|now|also|finally|you know|${SUBJECT}),
    (?:so|now|next|first|well|also) (?:${SUBJECT}|the|this|that s|today|now|please|let|if|what|when), let s, thanks? (?:you|for)`),
  subjects: opensWith(`
    (?:and )?(?:the|this|that|these|our|my|their|a) (?:(?!(?:of|to|in|on|and|that|which|the|a)\\b)\\S+ ){0,3}(?:i |we )?${VERB},
    i, we, he, she, they, (?:it|there|you) (?:${VERB}|ll|re|need), because, if, please`),
  leaners: wordSet(`
    i we he she they my our your this these if when because so then how what which who where while before after until about
    over under will would can could should be been not very just also um uh said think know found thing`),
};
