import { defineRules, headingOf, holds, opensWith, wordSet, writtenOpening } from "./rules.ts";
import { strippingAccentsAnd } from "./stems.ts";

export const rules = defineRules({
  titles: wordSet("sig sigg dott dr prof avv ing arch geom rag on sen mons gen mr mrs cfr vs"),
  numberLabels: wordSet("art artt p pp pag pagg n fig cap vol tel ca"),
  abbreviations: wordSet("ecc etc es ca sig dott prof avv ing inc jr"),
  openers: wordSet(`
    a al alcuni anche che ci come con così da dal dopo durante e è gli i il in infatti inoltre intanto l la le lo ma
    mentre nel nella non oggi ogni ora per però poi quando questa questi questo se secondo si tra tuttavia un una uno`),
  partNames: wordSet("capitolo sezione parte allegato appendice articolo tabella figura"),
  joiners: wordSet("il lo la i gli le un una di del della e o a al in nel con per che è sono"),
  speechVerbs: wordSet("detto dice disse chiede chiese risponde aggiunge spiega"),
  stopWords: wordSet(`
    a ad agli ai al all alla alle anche ancora che chi ci come con cosa così cui d da dai dal dall dalla degli dei del
    dell della delle detto di dopo dove e è ed era erano essere fra già gli ha hanno i il in io l la le lei lo loro lui
    ma mentre mi molto ne nei nel nell nella nelle noi non o ogni per perché più poi quale quando quella quello questa
    queste questi questo sarà se secondo si sia sono stata state stati stato su sua sue sui sul sulla suo suoi tra tutti
    tutto un una uno voi`),
  personal: wordSet("io mi mio mia noi nostro nostra tu ti voi vostro"),
  stem: strippingAccentsAnd(
    3,
    "azione azioni mente ando endo ano ono ato ata ati ate ito ita iti ite are ere ire a e i o",
  ),
  credits: [/\b(?:Foto|Fonte|Immagine): /],
  dangling: opensWith(`
    lui, lei, loro, ess[oaie], ciò, quest[ie], ma, e, però, tuttavia, inoltre, infatti, quindi, invece, poi, intanto,
    (?:per|ad) esempio`),
  pronouns: opensWith("lui, lei, loro, ess[oaie], ciò, quest[ie]"),
  firstPerson: wordSet("io mi mio mia noi nostro nostra"),
  connectives: writtenOpening("Ma, E, (?:Tuttavia|Inoltre|Intanto|Infatti)[,]"),
  listCues: holds("non, mai, vietat\\S+, evitare, seguent[ei]"),
  wordsInName: 2,
  honorifics: wordSet("sig"),
  notices: [/^(iscriviti|abbonati) |^clicca qui|^leggi anche |tutti i diritti riservati$|^riproduzione riservata/],
  asideHeading: headingOf("indice, sommario, ringraziamenti, prefazione, bibliografia, riferimenti, glossario"),
  appendixHeading: headingOf("(?:allegato|appendice)(?: (?:[a-z]|\\d+|[ivx]+)(?: .*)?)?"),
});
