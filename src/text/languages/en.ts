import { stemmer } from "stemmer";
import { speech } from "./en-speech.ts";
import { defineRules, headingOf, holds, type LanguageRules, opensWith, wordSet, writtenOpening } from "./rules.ts";
import { remembering } from "./stems.ts";

const PEOPLE = wordSet(`
  man woman boy girl child baby teen teenager kid son mom mum dad wife husband bride groom aunt uncle niece nephew cousin
  person guy lady king queen prince princess pope chief boss head judge coach captain star champion ace hero icon legend
  model nurse pilot chef cop guard victim suspect official friend fan pupil youth adult witness host aide clerk priest
  envoy attorney secretary deputy actress forward candidate nominee inmate employee executive native couple sheriff old midwife defendant tenant applicant
  assistant attendant sergeant lieutenant migrant immigrant consultant contestant infant patient agent parent client`);
/** These end as "teacher" and "actor" do. */
const THINGS = wordSet(`
  after other another under number water later earlier however together former murder power order summer winter computer
  major floor error disaster cancer letter paper matter whether border center weather dinner quarter answer offer danger
  river corner career prior terror horror september october november december twitter better either never longer higher
  lower further rather tower transfer helicopter shelter behavior honor favor color chapter character disorder shower thunder burger labor sector factor incident accident`);
const PLURALS = wordSet(`
  people police children men women staff couple pair family team group crew jury band club side company firm government
  council board both and anyone someone everyone who many some`);
const DETERMINERS = wordSet("a an the its his her their our my your this these those each every no");
const BEFORE_VERBS = wordSet(
  "to will would can could may might must should not also who which he she it they we i you",
);
/** Common verbs and adverbs that no ending gives away. */
const NOT_NOUNS = wordSet(`
  began begun bit done gone seen became broke broken brought built burst came chose drew drove fell fallen felt found gave given got grew grown
  held kept knew known led left let lost made met paid put ran rose risen sank sent shut sold spent spoke stood struck
  taken took thought threw told went won wrote written say get gets make makes take takes remain remains include includes
  almost already always ago never often soon later well yesterday across against along among around behind below above
  beyond despite inside outside near onto per toward towards upon within without least less like several many few every`);

const NUMBER = /^(?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty|forty|fifty|hundred)$)/;

/** `before` and `after` are as written. */
function breaksPhrase(word: string, before = "", after = ""): boolean {
  const [last, next] = [before.toLowerCase(), after.toLowerCase()];
  if (/n['’]t$/.test(word)) return true;
  if (DETERMINERS.has(last) || /[-'’]/.test(word) || next === "cent") return false;
  const followsPlural = /.{2}[^suc]s$/.test(last) && !rules.stopWords.has(last) && !/['’]/.test(last);
  // "Lee wants" and "Orle face Maren".
  const followsName = last !== before && !rules.stopWords.has(last) && (/[^s]s$/.test(word) || next !== after);
  const takesObject = DETERMINERS.has(next) || (NUMBER.test(next) && !NUMBER.test(word));
  const opensClause = last === "" || rules.stopWords.has(last) || breaksPhrase(last);
  const isParticiple = /.{3}ing$/.test(word) && opensClause && next !== "" && !rules.stopWords.has(next);
  return (
    NOT_NOUNS.has(word) ||
    BEFORE_VERBS.has(last) ||
    takesObject ||
    followsPlural ||
    followsName ||
    isParticiple ||
    /^(?:say|claim|ask|tell|show|call|accus|urg|add|suggest|stat|alleg)ing$/.test(word) ||
    /.{2}[^e]ed$|.{3}[^ip]ly$/.test(word)
  );
}

/** "The year", "this morning": a time is known without being introduced. */
const TIME =
  "year|month|week|weekend|day|days|morning|afternoon|evening|night|summer|winter|spring|fall|autumn|season|time|century|decade|[a-z]+day|january|february|march|april|june|july|august|september|october|november|december";

const MONTH = String.raw`(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b`;
const DAY_OF_MONTH = String.raw`(\d\d?)(?:st|nd|rd|th)?\b`;

export const rules: LanguageRules = defineRules({
  titles: wordSet(`
    mr mrs ms mx messrs dr drs prof rev fr hon pres gov sen sens rep reps amb atty supt det insp
    gen lt col maj capt sgt cpl pvt pfc spc adm cmdr brig mt v vs cf e.g i.e viz p.s p.p.s n.b`),
  numberLabels: wordSet(`
    no nos fig figs tab eq eqs sec secs art ch chap vol vols p pp para pt ext ref refs tel ca c est min max pop
    jan feb mar apr jun jul aug sep sept oct nov dec stat res rept doc reg ex app rs
    s ss r rr n nn cl cls subs subd subsec subch paras arts regs sch sched amend tit pts exh`),
  abbreviations: wordSet(`
    etc inc ltd co corp bros llc plc jr sr esq st ave blvd rd ft dept univ assn govt approx al ed eds
    jan feb apr aug sept oct nov dec mon tue tues thu thur thurs fri hr hrs lb lbs oz sq pub cong sess cir supp fed
    ala ariz calif colo conn fla ga kan ky md mich minn mo mont neb nev okla pa tenn tex va vt wis wyo ph.d
    civ crim evid bankr rptr constr cmty cnty twp educ mfg mfrs pty ors anr envtl indep servs distrib transp natl intl
    compl decl summ legis`),
  citationWords: wordSet(`
    mass ill wash miss ore or del la me ark ind cal haw so am atl pac app sup super mun fam prob juv stat stats ann comp
    cons reg regs rec res exec ord op br mot opp dep tr pl pls def defs resp pet doc dkt bus com pen lab prop fin ins
    veh welf inst prac rem sec tel tech med sci pol soc econ hist auth comm sch mut cas nat gen ch cr eq harv stan colum
    chi geo proc ct cts dist const bd hosp mgmt sys pharm prods equip elec admin aff mem jud auto`),
  citationTails:
    /^ (?:[§¶]|vs?\. |(?:Corp|Co|Inc|Ltd|Supp|Ct|Cir|Dist|App|Rptr|Stat|Ann|Civ|Crim|Ins|L\. ?(?:Rev|J|Ed))\.|(?:Code|Laws?|Acts)(?: Ann\.| §| ch\.| art\.| tit\.| \d))/,
  openers: wordSet(`
    a about according additionally after again all also although an and another any as at because before both but by
    despite do does during each even every few finally first for from further furthermore he her here his how however i
    if in instead it its last later like many meanwhile more moreover most mr mrs ms my neither no none nor not now of
    officials on once one only or other others our over people please police several she since so some still such that
    the their then there therefore these they this those though three thus to today two under unlike until we what when
    where whether which while who why with without yet you your`),
  partNames: wordSet("chapter section part appendix annex article step table figure"),
  namingWords: wordSet(`
    like called titled entitled named dubbed including about book novel film movie show series song single album play
    band poem essay slogan hashtag headline phrase word words saying reads when because if while hit
    select choose click tap press set option button function
    vitamin type class grade hepatitis influenza`),
  joiners: wordSet(`
    a an the and or but nor of to in on at by for from with as into than that is are was were has have had its their`),
  speechVerbs: wordSet("said says asked asks replied wrote shouted yelled cried added tweeted told exclaimed"),
  stopWords: wordSet(`
    a about after again all also although am an and another any are as at be because been before being between both but
    by can could d did do does doing don during each even for from had has have having he her here hers herself him
    himself his how however i if in into is it its itself just ll m may me might more most much must my myself no nor
    not now of off on once only or other our out over own re s said says she should since so some still such t than
    that the their them themselves then there these they this those though through to too under until up ve very was
    we were what when where whether which while who whom whose why will with would yet you your`),
  // Not "us", which is a country as often.
  personal: wordSet("i me my we our you your"),
  // Porter's rules would make "wa" of "was", and "it" of "its".
  stem: remembering((word) => (/^[a-z]{4,40}$/.test(word) ? stemmer(word) : word)),
  credits: [
    /\((?:(?:not )?pictured\b[^()]{0,40}|(?:far |second |top |bottom )?(?:left|right|above|below)(?:,[^()]{0,30})?|centre|center|middle|inset|(?:file|stock) (?:photo|image|picture))\)/i,
    /(?:\b(?:is|are)|[,.]) pictured\b|^(?:pictured|above|below)[,:]/i,
    /\b(?:Photo|Photograph|Picture|Image|Source|Credit|PHOTO)s?: |\bGetty Images\b|\b(?:Image|Media) caption\b/,
    /^FILE ?[-–—:]|\b[Ff]ile (?:photo|image)\b|^In this (?:\S+ ){0,5}(?:photo|image|picture|frame)\b|^From (?:the )?left\b|, (?:far |second )?(?:left|right|cent(?:er|re)),/,
    /\([^()]{0,40}(?:\b(?:Photo|PHOTO|Image|Credit|Courtesy|courtesy|Published)\b|\p{Lu}\p{L}+ ?\/ ?\p{Lu}\p{L}+)[^()]{0,60}\)$|(?:\.\.\.|…) \(\p{Lu}[^()]{1,30}\)$/u,
    /^(?:Image|Photo|Video|Enlarge|Caption) \p{Lu}|\b(?:toggle|hide|show) caption\b|^(?:WATCH|READ|SEE|RELATED|MORE|VIDEO|PHOTOS)(?: [A-Z]+)? ?:/u,
    /\((?:Photo|Image|AP Photo)\b|\b(?:speaks (?:during|at|to reporters|in support)|arrives? (?:at|for)|attends the|celebrates? (?:after|with)) .*\b(?:\p{Lu}[a-z]+day|(?:19|20)\d\d)\b|\b\p{Lu}[a-z]+day, \p{Lu}[a-z]+\.? \d\d?, 20\d\d(?:, (?:in|at) |\.$)/u,
    /^\p{Lu}\p{Ll}+(?: \p{Lu}[\p{L}-]+){1,2}(?<!^(?:The|A|An|In|On|At) .*) (?:in action|in|at|with|during|outside)(?: (?!(?:is|was|are|were|has|have|had|will|said|says|\S+ed)\b)[^\s,]+){1,6}\.$/u,
    /[,\p{L}](?:\.\.\.|…)$|\b(?:looks on|poses? (?:for|with)|gestures (?:as|during|while)|smiles (?:as|during))\b|^(?:CLOSE|ADVERTISEMENT|SHARE) \p{Lu}/u,
    /^(?!.*\b(?:is|was|are|were|has|have|had|will|said|says|\w+ed|took|won|made|began|came|went|met|left|fell|rose|hit|set|sank|broke|became|lost|gave)\b).* (?:in|at) \p{Lu}.* on \p{Lu}[a-z]+\.? \d\d?, 20\d\d\.$/u,
    /^(?:An?|This) (?:\w+ )?(?:photo|photograph|picture|image|screenshot) (?:from|of|showing|taken|provided|released)\b(?!.*\b(?:is|was|has|have|had|will|went|sparked)\b)/,
    /^(?:Photo|Photograph|Picture|Image|Screenshot|Illustration) (?:from|of|by|taken|showing|shows|courtesy|via)\b/,
    /^By(?: (?:and )?\p{Lu}[\p{L}.'’-]*,?){2,8}$/u,
  ],
  captionEndings:
    /^(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun|yester|to)day|night|morning|afternoon|evening|week|month|year|(?:19|20)\d\d|\(?(?:left|right|above|below|cent(?:re|er)|pictured|photo|image|picture|models?)\))$/,
  runInPrompts:
    /^(?:Scroll\s+down\s+for\s+(?:the\s+)?videos?|Story\s+continues\s+below(?:\s+advertisement)?|Advertisement|Buy\s+Photo|(?:Email|Share)\s+This(?=\s+[A-Z][a-z]+\s+[a-z]))(?=\s+['"‘“]?[A-Z\d])/,
  // Not "the remake of It in 2017", or "the newspaper The Times".
  starters: opensWith(`
    according to, (?:although|but|however|meanwhile) [A-Z]\\S*,
    (?:in|on) (?:January|February|March|April|June|July|August|September|October|November|December|[A-Z][a-z]+day),
    (?:after|also|although|an|and|another|as|at|because|before|but|despite|during|he|her|his|however|in|it|meanwhile|she|since|that|the|their|there|these|they|this|those|we|when|while) (?!(?:in|on|at|to|of|after|before|with|for|from|by|and|or)$)[^A-Z\\s]+`),
  dangling: opensWith(`
    he, she, they, his, her, its, their, that, these, those(?! who), such,
    it(?! (?:is|s|was|remains|wasn t|isn t) (?:still )?(?:not )?(?:yet |immediately )?(?:un)?(?:clear|known|possible|likely|important|believed|thought|understood)\\b),
    this(?! (?:report|paper|study|work|article|review|testimony|place|past|coming|${TIME})\\b),
    but, and, or, so, yet, however, also, then, instead, meanwhile, still, moreover, furthermore, additionally,
    similarly, likewise, equally, plus, thus, therefore, nevertheless, in addition(?! to), for example, for instance,
    as a result(?! of), the latter, otherwise, later, afterwards?, (?:\\S+ ){1,3}later, since then, by then, hence,
    consequently, accordingly, elsewhere, in response(?! to), in contrast(?! to), by contrast, on the other hand, at the (?:same )?time(?! of), even so,
    another, (?:the )?others?, neither, nor, which, because of (?:this|that), despite (?:this|that), to (?:this|that) end, here(?! we), in (?:this|that) case`),
  pronouns: opensWith("he, she, it, they, his, her, its, their, this, that, these, those, such, the latter"),
  connectives: writtenOpening(`
    (?:But|And)(?: (?:yet|so|also))?,?(?! (?:for|if not|not|no|neither|nor|then)\\b),
    (?:However|Meanwhile|Also|Moreover|Furthermore|Further|Additionally|In addition|Still|Yet|Nevertheless|Nonetheless|Plus|Indeed|In fact|Similarly|Likewise|Separately|Finally|First|Second|Third|Specifically|In particular|Overall|In turn)[,],
    Yet(?! (?:another|again|more|to)\\b), However(?= (?:the|a|it|he|she|they|there|\\p{Lu}\\S*)(?!\\S)), Meanwhile`),
  crossReferences: / \((?:see )?(?:fig(?:ure)?s?|tables?|app(?:endix)?)\.? [\dIVX]{1,4}[a-z]?\)/gi,
  labels: writtenOpening(`
    (?:EXCLUSIVE|BREAKING(?: NEWS)?|UPDATED?|DEVELOPING|JUST IN|REVEALED|EARLIER|PREVIOUSLY|ORIGINAL STORY|Exclusive|Breaking(?: news)?|Updated?|Abstract|ABSTRACT)(?:[,(]? ?[\\d(][^A-Z]{0,24}(?:[A-Z]{2,3} ?){0,2}\\)?)? ?[:—–-]`),
  newsCities: opensWith(`
    washington, new york, los angeles, chicago, san francisco, boston, atlanta, miami, houston, dallas, seattle, detroit,
    toronto, ottawa, mexico city, havana, caracas, bogota, sao paulo, rio de janeiro, buenos aires, london, edinburgh,
    dublin, paris, berlin, frankfurt, brussels, amsterdam, geneva, zurich, vienna, rome, madrid, athens, stockholm, oslo,
    warsaw, moscow, kyiv, kiev, istanbul, ankara, jerusalem, beirut, cairo, baghdad, tehran, dubai, riyadh, nairobi, lagos,
    johannesburg, kabul, islamabad, new delhi, mumbai, dhaka, bangkok, hanoi, singapore, jakarta, manila, beijing,
    shanghai, hong kong, taipei, seoul, tokyo, sydney, melbourne, wellington`),
  qualifyingLabels: holds(`
    warning, caution, danger, important, notice, note, false, true, fake, fact, hoax, rumou?rs?, claims?, opinions?, comment,
    editorial, satire, fiction, draft, proposal, example, correction, error, wrong, incorrect, optional, old, obsolete, before,
    after, maybe, possible, question, answer, problem, risk, do, todo, if, file, (?!associated|united)\\S{3,}ed, \\S{4,}ly`),
  honorifics: wordSet("mr mrs ms miss dr prof professor sir sen rep gov gen sgt lt col capt det officer judge"),
  wordsInName: 2,
  firstPerson: wordSet("i me my myself we our ourselves"),
  thirdPerson: wordSet("he she him his her hers"),
  thirdPlural: wordSet("they them their"),
  isPerson: (word) => PEOPLE.has(word) || (/.{3}(?:er|or|ist|ian|man|dent)$/.test(word) && !THINGS.has(word)),
  isPlural: (word) => PLURALS.has(word) || /.{2}[^su]s$/.test(word),
  beforePlaces: wordSet("in at on near across from into outside the a an"),
  qualifiers: wordSet("of who whose that which where"),
  indefinites: wordSet("a an"),
  finiteVerbs: wordSet("is are was were has have had will said says"),
  phraseLinks: wordSet("of"),
  breaksPhrase,
  speech,
  praise: wordSet(`
    good great excellent amazing awesome wonderful fantastic superb perfect best love loved loves enjoy enjoyed
    delicious tasty fresh friendly helpful attentive courteous polite professional clean comfortable comfy cozy spacious
    nice lovely beautiful pleasant quick fast easy convenient reliable accurate sturdy smooth quiet affordable reasonable
    recommend recommended happy pleased impressed impressive satisfied favorite favourite outstanding fun worth yummy`),
  complaint: wordSet(`
    bad poor poorly terrible awful horrible worst worse hate hated disappointed disappointing disappointment rude slow
    dirty filthy noisy loud bland stale greasy soggy burnt cold overpriced expensive pricey broken broke flimsy useless
    uncomfortable unfriendly unhelpful unprofessional unreliable inaccurate mediocre annoying frustrating difficult
    cramped tiny smelly gross disgusting waste wrong avoid problem problems complaint unfortunately failed drains lacking
    sucks sucked lousy nasty inedible tasteless mess messy ignored lazy incompetent careless ridiculous disaster pathetic
    sad sick unacceptable inconsistent undercooked overcooked overrated subpar scam refused forgot unhappy upset beware`),
  negators: wordSet("not no never t nothing neither nor without hardly cannot"),
  demonstratives: holds(
    `(?:this|these|those|such(?: an?)?|^that|^both|(?<=\\b(?:in|at|of|on|for|by|with|during) )that) (?!(?:${TIME}|past|coming|as|who|that|which|in|of|with|is|was|are|were|paper|study|work|article|report|review|place|country|\\S+ed)(?: |$))(\\S+(?: \\S+)?)`,
    "g",
  ),
  definites: holds(
    `the (?!(?:${TIME}|first|last|next|past|most|best|latest|only|world|country|nation|government|police|public|internet|way|number)(?: |$))(?=(\\S+(?: \\S+){0,3}))\\S+`,
    "g",
  ),
  storyWords: holds(`
    ^now(?! that), also, too$, ^(?:\\S+ ){0,3}another, ^(?:\\S+ ){1,2}(?:then|later),
    ^the (?:incident|move|news|case|attack|accident|crash|tragedy|decision|announcement|event|ordeal|shooting|killing|deal|findings?|results?|discovery|victims?|suspects?|pair|couple|cause|problem|\\d+ year old)`),
  listCues: holds(`
    not, never, no, \\S+n t, don ts, following, below, avoid, prohibited, forbidden, banned, except, unless, exclusions?,
    excluded, myths?, mistakes, cons, rejected, out of scope, non goals`),
  times: holds(`
    (?:mon|tues|wednes|thurs|fri|satur|sun|yester|to)day, (?:this|last) (?:${TIME}), (?:has|have) (?:been |now )?\\S+(?:ed|en)`),
  aims: holds(`
    (?:this|our|the present) (?:paper|study|work|article|thesis|trial) (?:we )?(?:\\S+ )?(?:propos|present|introduc|describ|develop|stud|investigat|examin|explor|address|consider|report|aim|test|compar|analy)\\S*,
    in this (?:paper|work|study),
    we (?:\\S+ )?(?:show (?:that|how)|propose|present|introduce|develop|study|studied|investigated?|examined?|describe|analy[sz]ed?|tested|compared|randomi[sz]ed)`),
  findings: holds(`
    we (?:\\S+ )?(?:show|showed|find|found|recommend|validate|demonstrated?|proved?|concluded?|observed?|achieved?|obtain|discover|confirm),
    (?:results?|experiments?|findings|analys[ie]s|evaluations?|simulations?|data) (?:\\S+ ){0,8}(?:show|demonstrate|suggest|indicate|reveal|confirm)(?:s|d|ed)?,
    outperform\\S*, achiev\\S+ (?:\\S+ ){0,3}state of the art, significantly, in conclusion, improves?, (?:better|higher|lower|faster) than, (?:was|were) associated with`),
  keyHeading: headingOf(
    "(?:executive )?summary, abstract, (?:key |main )?(?:findings|results|points)(?: in brief)?, conclusions?(?: and .*)?, recommendations?, what .* found",
  ),
  notices: [
    /^(please )?(subscribe|sign up) (to|for|now|today|here|and)\b.*\b(our|newsletters?|inbox|here)\b/,
    /^(please )?(subscribe|sign up) (now|today|here|for more)\b/,
    /^(get|join|download|read) our .*\b(newsletters?|mailing list|app|privacy policy)\b/,
    /^(please )?(click|tap) (here|below|above)\b|\b(click|tap) here$/,
    /^(follow (?!up )(\S+ ){1,5}|(like|find) us )on (twitter|facebook|instagram|social media)\b/,
    /^(please )?share this (story|article|page|post)\b|\bshare your .*\bin the comments\b/,
    /^(scroll down for|read on for|continue reading)\b|^read more($| (at|on|about|from|here)\b)/,
    /^(this (site|website) uses|we use) cookies\b/,
    /\b(?:your|a supported|an? (?:old|outdated)) (?:web )?(?:browser|ad ?blocker)\b|\benable (?:javascript|cookies)\b/,
    /\b(?:contributed (?:reporting|to this (?:report|story|article))|additional reporting by)\b/,
    /^(?:editor s note|correction|an earlier version of this|this (?:story|article|post) (?:has been|was|is|will be|originally|first))\b/,
    /^(?:watch|see|check out|listen to|read) (?:\S+ ){1,8}(?:above|below|here)$|\bvideo (?:above|below)$/,
    /\b(?:join|(?:signing|subscribing) (?:up )?(?:to|for)) our (?:\S+ ){0,2}(?:newsletters?|mailing list)\b|\b(?:to|in) your inbox\b/,
    /\ball rights reserved$|^copyright (c )?\d{4}\b|\bisbn 97[89]/,
    /^(no part of )?this (\w+ ){1,2}may (not )?be (reproduced|republished|published)\b|\bprotected by copyright\b|\bcopyrighted (images|material)\b/,
    /^(the|any) (views|opinions)( and \w+)? expressed (here|herein|in this|are)\b/,
    /^for (more|further)\b.* (contact|visit|call|email|see)\b|^(please )?(visit|go to) .* (for more|to (learn|find out) more)\b/,
    /^download .* app (now|today)$|\bby signing up you\b|^let us know\b|^want to .* this (story|article)$/,
    /^updated? (at )?\d+ \d\d\b|^(also )?check out\b|^(above|below) (see|watch)\b/,
    /^the authors? (would like to |wish(es)? to )?(thanks?|(is|are) grateful to|gratefully acknowledges?)\b/,
  ],
  asideHeading: headingOf(`
    (?:table of )?contents, list of (?:figures|tables|boxes|abbreviations|acronyms).*, acknowledge?ments?, foreword(?: by .*)?,
    preface, dedication, about (?:us|the authors?|the publisher|this (?:publication|document|report)), authors?,
    contributors, credits, copyright(?: notice| information)?, disclaimers?, legal notice, imprint, colophon, document (?:control|history),
    (?:revision|version) history, (?:suggested )?citation, how to cite.*, abbreviations(?: and acronyms)?, acronyms(?: and abbreviations)?, glossary(?: of terms)?,
    contact (?:us|details|information), see also, further reading, related (?:articles|stories), external links,
    references, bibliography, works cited, (?:end|foot)notes`),
  appendixHeading: headingOf("(?:appendix|annex)(?: (?:[a-z]|\\d+|[ivx]+)(?: .*)?)?, appendices, annexes"),
  mail: {
    dates: new RegExp(
      String.raw`\b(?:(?:${DAY_OF_MONTH}(?: of)? ${MONTH}|${MONTH}\.? ${DAY_OF_MONTH})(?:,? \d{4})?|(?<=the )(\d\d?)(?:st|nd|rd|th)\b(?! floor)|(?<=(?:in|to|until) )${MONTH}(?! \d))`,
      "g",
    ),
    weekdays: /\b(mon|tues|wednes|thurs|fri|satur|sun)day\b/g,
    months: "jan feb mar apr may jun jul aug sep oct nov dec".split(" "),
    courtesies: opensWith(`
      (?:i |we )?(?:hope|trust) (?:that )?(?:you(?: re| are| had| have| ve)(?: \\S+){0,4} (?:well|weekend|week|day|holidays?|break)|all is well|this (?:\\S+ )?(?:finds you well|helps))$,
      (?:oh |ok |great )?(?:many )?(?:thanks|thank you)(?: (?:very |so )?much| again| all| a lot| in advance)?(?: \\S+)?(?: for (?:your|the|getting|letting|reaching|sending|this|that)(?: \\S+){0,4})?$,
      (?:please )?(?:do )?(?:let (?:me|us) know|feel free to \\S+(?: \\S+)?|(?:do not|don t) hesitate to \\S+(?: \\S+){0,2}) (?:if|should|with) .*(?:questions?|queries|anything(?: else)?|concerns)$,
      (?:if|should) you have any (?:\\S+ )?(?:questions|queries|concerns)(?: \\S+){0,3} (?:let (?:me|us) know|feel free|hesitate|reach out|get in touch),
      (?:i |we )?(?:m |am |are )?look(?:ing)? forward to (?:hearing from you|your (?:reply|response))(?: soon)?$, how are you(?: doing)?$,
      (?:sorry|apologies|(?:i|we) apologi[sz]e) for (?:the|any|my) (?:\\S+ )?(?:delay|reply|response|inconvenience|confusion|notice|trouble)(?: \\S+){0,3}$,
      (?:see )?(?:my )?(?:answers|replies|comments|responses) (?:are )?(?:inline|below)(?: below)?$, fyi$, see below$`),
    changes: holds(
      `moved?, moving, changed?, changing, reschedul\\S+, postponed?, delayed, push(?:ed)?(?= (?:\\S+ ){0,3}(?:back|out|to)\\b),
      brought forward, put back, slipped, extended, revised, updated?, corrected, correction, instead, rather than, actually, now, no longer, after all, (?:not|t|cannot)(?= (?:\\S+ ){1,4}until),
      (?:let s )?make (?:that|it), (?:i|we) meant, should (?:have )?(?:be|been|read|said)(?= \\d), scratch that, my mistake, typo, sorry, oops, apologies, switched,
      new(?= (?:date|time|price|deadline|total|figure|venue)), (?:gone|went) (?:up|down), (?:increas|reduc|rais|lower|dropp)ed(?= (?:to|from|the)), not(?= (?:on |at )?(?:\\d|\\S+day))`,
      "g",
    ),
    cancellations: holds(
      "(?<!(?:not|\\bt)(?: been| be)? |\\bif .{0,40})(?:cancell?ed|called off|scrapped), is off$, (?:will not|won t) (?:go ahead|take place)",
      "g",
    ),
    formerly:
      /(?:^| )(?:(?:moved?|changed?|up|down|[a-z]+ed) (?:\S+ ){0,3}from|not|instead of|rather than|originally|previously|no longer)(?: (?:on|at|the|\S+day))*$/,
  },
});
