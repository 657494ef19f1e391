import { stemmer } from "stemmer";
import { defineRules, headingOf, opensWith, wordSet } from "./rules.ts";
import { remembering } from "./stems.ts";

export const rules = defineRules({
  titles: wordSet(`
    mr mrs ms mx messrs dr drs prof rev fr hon pres gov sen sens rep reps amb atty supt det insp
    gen lt col maj capt sgt cpl pvt pfc spc adm cmdr brig mt v vs cf e.g i.e viz`),
  numberLabels: wordSet(`
    no nos fig figs tab eq eqs sec secs art ch chap vol vols p pp para pt ext ref refs tel ca c est min max pop
    jan feb mar apr jun jul aug sep sept oct nov dec stat res rept doc reg ex app rs`),
  abbreviations: wordSet(`
    etc inc ltd co corp bros llc plc jr sr esq st ave blvd rd ft dept univ assn govt approx al ed eds
    jan feb apr aug sept oct nov dec mon tue tues thu thur thurs fri hr hrs lb lbs oz sq pub cong sess cir supp fed
    ala ariz calif colo conn fla ga kan ky md mich minn mo mont neb nev okla pa tenn tex va vt wis wyo ph.d`),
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
    select choose click tap press set option button function`),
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
    /(?:\b(?:is|are|was|were)|[,.]) pictured\b|^(?:pictured|above|below)[,:]/i,
    /\b(?:Photo|Photograph|Picture|Image|Source|Credit|PHOTO)s?: |\bGetty Images\b|\b(?:Image|Media) caption\b/,
    /^By(?: (?:and )?\p{Lu}[\p{L}.'’-]*,?){2,8}$/u,
  ],
  captionEndings:
    /^(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun|yester|to)day|night|morning|afternoon|evening|week|month|year|(?:19|20)\d\d|\(?(?:left|right|above|below|cent(?:re|er)|pictured|photo|image|picture)\))$/,
  runInPrompts:
    /^(?:Scroll\s+down\s+for\s+(?:the\s+)?videos?|Story\s+continues\s+below(?:\s+advertisement)?|Advertisement)(?=\s+['"‘“]?[A-Z\d])/,
  // Not "the remake of It in 2017", or "the newspaper The Times".
  starters: opensWith(`
    according to, (?:although|but|however|meanwhile) [A-Z]\\S*,
    (?:in|on) (?:January|February|March|April|June|July|August|September|October|November|December|[A-Z][a-z]+day),
    (?:after|also|although|an|and|another|as|at|because|before|but|despite|during|he|her|his|however|in|it|meanwhile|she|since|that|the|their|there|these|they|this|those|we|when|while) (?!(?:in|on|at|to|of|after|before|with|for|from|by|and|or)$)[^A-Z\\s]+`),
  dangling: opensWith(`
    he, she, it, they, his, her, its, their, i, we, you, that, these, those, such,
    this(?! (?:report|paper|study|article|review|testimony|year|month|week|weekend|morning)\\b),
    but, and, or, so, yet, however, also, then, instead, meanwhile, still, moreover, furthermore, additionally,
    similarly, likewise, equally, plus, thus, therefore, nevertheless, in addition(?! to), for example, for instance,
    as a result(?! of), the latter`),
  pronouns: opensWith("he, she, it, they, his, her, its, their, this, that, these, those, such, the latter"),
  notices: [
    /^(please )?(subscribe|sign up) (to|for|now|today|here|and)\b.*\b(our|newsletters?|inbox|here)\b/,
    /^(please )?(subscribe|sign up) (now|today|here|for more)\b/,
    /^(get|join|download|read) our .*\b(newsletters?|mailing list|app|privacy policy)\b/,
    /^(please )?(click|tap) here\b|\b(click|tap) here$/,
    /^(follow (?!up )(\S+ ){1,5}|(like|find) us )on (twitter|facebook|instagram|social media)\b/,
    /^(please )?share this (story|article|page|post)\b|\bshare your .*\bin the comments\b/,
    /^(scroll down for|read on for|continue reading)\b|^read more($| (at|on|about|from|here)\b)/,
    /^(this (site|website) uses|we use) cookies\b/,
    /\ball rights reserved$|^copyright (c )?\d{4}\b|\bisbn 97[89]/,
    /^(no part of )?this (\w+ ){1,2}may (not )?be (reproduced|republished|published)\b/,
    /^(the|any) (views|opinions)( and \w+)? expressed (here|herein|in this|are)\b/,
    /^for (more|further) information\b.* (contact|visit|call|email)\b/,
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
});
