import { defineRules, headingOf, holds, opensWith, wordSet, writtenOpening } from "./rules.ts";
import { strippingAccentsAnd } from "./stems.ts";

export const rules = defineRules({
  titles: wordSet("D sr sra srta sres dr dra dña lic ing prof profa gral sto sta excmo excma av avda mr mrs vs"),
  numberLabels: wordSet("art p pp pág págs núm no fig cap vol tel aprox ene feb abr ago sept oct nov dic"),
  abbreviations: wordSet("etc ee uu ud uds cía ltda ej aprox dpto admón a p m inc jr"),
  openers: wordSet(`
    a además ahora al algunos ante así aunque cada como con cuando desde después durante el él ella ellos en entre es esa
    ese eso esta estas este esto estos hay hoy la las lo los mientras muchos no para pero por qué se según si sin su sus
    también todo todos tras un una y ya`),
  partNames: wordSet("capítulo sección parte anexo apéndice artículo paso tabla cuadro figura"),
  joiners: wordSet("el la los las un una de del y o a al en con por para que es son su sus"),
  speechVerbs: wordSet("dijo dice preguntó respondió añadió explicó afirmó"),
  stopWords: wordSet(`
    a al algo algunos ante antes así aunque cada como cómo con contra cual cuál cuando cuándo cuánto cuántos de del desde
    después dijo donde dónde durante e el él ella ellas ellos en entre era eran es esa esas ese eso esos esta está están
    estas este esto estos fue fueron ha había han hasta hay la las le les lo los más me mi mientras muy ni no nos nuestra
    nuestro o otra otras otro otros para pero por porque que qué quien quién se según ser será si sí sido sin sobre son
    su sus también te tiene todo todos tras tu un una unas uno unos y ya yo`),
  personal: wordSet("yo me mi mis nosotros nos nuestro nuestra tú te usted ustedes"),
  stem: strippingAccentsAnd(
    3,
    "s",
    "acione acion mente aron ieron aban aba ando iendo ado ada ido ida ar er ir an en io a e o",
  ),
  credits: [/\b(?:Foto|Fuente|Imagen|Crédito)s?: /, /^Por(?: (?:y )?\p{Lu}[\p{L}.'’-]*,?){2,8}$/u],
  dangling: opensWith(`
    él, ella, ellos, ellas, esto, eso, estos, estas, esos, esas, sus?, pero, y, sin embargo, no obstante, además,
    también, asimismo, por (?:eso|ello|ejemplo|otro lado), por (?:lo )?tanto, en cambio, mientras tanto`),
  pronouns: opensWith("él, ellas?, ellos, est?o, est?[oa]s, sus?"),
  firstPerson: wordSet("yo me mi mis nosotros nos nuestro nuestra"),
  connectives: writtenOpening("Pero, Y, (?:Sin embargo|No obstante|Además|Asimismo|Por otro lado|Mientras tanto)[,]"),
  listCues: holds("no, nunca, prohibid\\S+, evit\\S+, siguientes?"),
  wordsInName: 2,
  honorifics: wordSet("sr sra don doña"),
  notices: [
    /^suscr[íi]b[ea](te|se) |^ha(z|ga) clic aquí|^le[ea] también |^síg[ua]e?nos en /,
    /todos los derechos reservados$|^(este sitio|esta web) (usa|utiliza) cookies/,
  ],
  asideHeading: headingOf(
    "índice, contenidos?, agradecimientos, prólogo, bibliografía, referencias, glosario, véase también",
  ),
  appendixHeading: headingOf("(?:anexo|apéndice)s?(?: (?:[a-z]|\\d+|[ivx]+)(?: .*)?)?"),
});
