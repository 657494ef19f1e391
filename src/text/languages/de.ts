import { defineRules, headingOf, holds, opensWith, wordSet, writtenOpening } from "./rules.ts";
import { strippingAccentsAnd } from "./stems.ts";

export const rules = defineRules({
  titles: wordSet("dr prof hr fr dipl ing st mr mrs vs"),
  numberLabels: wordSet("nr art abs abb tab kap bd s tel ca"),
  abbreviations: wordSet(`
    a d e h o s u v z bzw ca usw etc vgl ggf evtl inkl exkl zzgl bspw sog insb allg geb gest mio mrd tsd str jh co med
    jan feb apr aug sept okt nov dez`),
  hasDottedOrdinals: true,
  openers: wordSet(`
    aber alle allerdings als am an auch auf aus außerdem bei beim bis da dabei damit danach dann das dem den denn dennoch
    der deshalb die dies diese dieser dieses doch dort ein eine einige er es für heute hier ich im in laut man mit nach
    nicht noch nun nur ob seit sie so trotz um und unter viele vom von vor während was wenn wer wie wir zu zudem zum`),
  partNames: wordSet("kapitel abschnitt teil anhang anlage artikel schritt tabelle abbildung"),
  joiners: wordSet("der die das den dem des ein eine einer und oder von zu in im für mit dass"),
  speechVerbs: wordSet("sagte sagt fragte fragt antwortete erklärte rief"),
  stopWords: wordSet(`
    aber alle als also am an auch auf aus bei beim bereits bis da dabei damit dann das dass dem den denn der des die dies
    diese diesem diesen dieser dieses doch dort du durch ein eine einem einen einer eines er es für gegen habe haben hat
    hatte hatten hier ich ihm ihn ihnen ihr ihre ihrem ihren ihrer im in ist kann kein keine können laut man mehr mein
    mich mir mit muss nach nicht noch nun nur ob oder ohne sagte schon sehr sei sein seine seinem seinen seiner seit sich
    sie sind so soll sollen über um und uns unter vom von vor wann war waren warum was weil welche wenn wer werden wie
    wir wird wo worden wurde wurden zu zum zur zwischen`),
  personal: wordSet("ich mich mir mein meine wir uns unser unsere du dich dir euch"),
  stem: strippingAccentsAnd(3, "ern em en er es e s", "ung et"),
  credits: [/\b(?:Foto|Bild|Quelle|Grafik)s?: /, /^Von(?: (?:und )?\p{Lu}[\p{L}.'’-]*,?){2,8}$/u],
  dangling: opensWith(`
    er, sie, dies, diese[mnrs]?, seine?, ihre?, aber, und, doch, denn, auch, dann, danach, dabei, damit, daher, deshalb,
    dennoch, trotzdem, außerdem, zudem, allerdings, zum beispiel`),
  pronouns: opensWith("er, sie, dies, diese[mnrs]?, seine?, ihre?"),
  firstPerson: wordSet("ich mich mir mein meine wir uns unser unsere"),
  connectives: writtenOpening("Aber, Doch, Und"),
  listCues: holds("nicht, nie, niemals, kein\\S*, verboten, untersagt, folgende\\S*"),
  notices: [
    /^(abonnieren sie|jetzt abonnieren|klicken sie hier|lesen sie auch|folgen sie uns)( |$)/,
    /alle rechte vorbehalten$|^(diese (web)?(seite|site) verwendet|wir verwenden) cookies/,
  ],
  asideHeading: headingOf(`
    inhalt, (?:inhalts|literatur|abbildungs|tabellen|abkürzungs|quellen)verzeichnis, danksagung, vorwort, literatur,
    glossar, impressum, siehe auch`),
  appendixHeading: headingOf("(?:anhang|anlage)(?: (?:[a-z]|\\d+|[ivx]+)(?: .*)?)?"),
});
