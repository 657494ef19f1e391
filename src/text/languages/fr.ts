import { defineRules, headingOf, holds, opensWith, wordSet, writtenOpening } from "./rules.ts";
import { strippingAccentsAnd } from "./stems.ts";

export const rules = defineRules({
  titles: wordSet("M mm mme mmes mlle mlles mgr dr pr st ste mr mrs cf vs"),
  numberLabels: wordSet("art p pp fig chap vol éd no tél env janv févr avr juil sept oct nov déc"),
  abbreviations: wordSet("etc av apr bd boul cie ex cf env hab éd coll janv févr avr juil oct nov déc inc jr"),
  openers: wordSet(`
    à alors après au aucun aujourd aussi aux avant avec c ce cela celle celui cependant certains ces cet cette chaque
    comme d dans depuis des elle elles en enfin ensuite et il ils j je l la le les leur leurs lors mais malgré nous on
    or par plusieurs pour pourtant puis quand sa selon ses si son sur tous tout toutefois un une vous`),
  partNames: wordSet("chapitre section partie annexe article étape tableau figure"),
  joiners: wordSet("le la les un une des du de et ou à au aux en dans sur pour par avec que qui est sont"),
  speechVerbs: wordSet("dit déclare déclaré demande répond ajoute explique affirme"),
  stopWords: wordSet(`
    a à ai ainsi alors après au aussi autre autres aux avaient avait avant avec avoir c ça car ce cela celle celles celui
    ces cet cette ceux chaque chez combien comme comment d dans de déjà depuis des dit donc dont du elle elles en encore
    entre est et étaient était été être eu eux fait il ils j je jusqu l la là le les leur leurs lors lui m ma mais me
    même mes moi mon n ne ni nos notre nous on ont ou où par pas peut plus pour pourquoi qu quand que quel quelle
    quelles quels qui quoi s sa sans se selon sera seront ses si son sont sous sur t ta te tes toi ton tous tout toute
    toutes très tu un une vers vos votre vous y`),
  personal: wordSet("je j me moi mon ma mes nous notre nos tu vous votre vos"),
  stem: strippingAccentsAnd(3, "s x", "ation ement aient erait eront ait ant ent era ee er ez ir ie e i"),
  credits: [/\b(?:Photo|Crédit|Source|Image)s? ?: /, /^Par(?: (?:et )?\p{Lu}[\p{L}.'’-]*,?){2,8}$/u],
  dangling: opensWith(`
    il(?! (?:y|faut|s agit|est (?:possible|temps))\\b), elle, ils, elles, cela, ceci, ces, celui, celle, ceux, leurs?,
    son, sa, ses, ce dernier, cette dernière, mais, et, or, donc, cependant, pourtant, toutefois, ainsi, ensuite, puis,
    en outre, par ailleurs, de plus, en revanche, en effet, par exemple`),
  pronouns: opensWith(
    "ils?, elles?, cela, ceci, ces, celui, celle, ceux, leurs?, son, sa, ses, ce dernier, cette dernière",
  ),
  firstPerson: wordSet("je j me moi mon ma mes nous notre nos"),
  connectives: writtenOpening(
    "Mais, Et, (?:Cependant|Pourtant|Toutefois|En outre|Par ailleurs|De plus|En revanche)[,]",
  ),
  listCues: holds("ne, pas, jamais, interdit\\S*, éviter, suivant\\S*"),
  wordsInName: 2,
  honorifics: wordSet("m mme"),
  notices: [
    /^(abonnez|inscrivez) vous |^cliquez ici|^(à )?lire aussi |^suivez nous |^partage[rz] cet article/,
    /tous droits réservés$|^(ce site utilise|nous utilisons) des cookies/,
  ],
  asideHeading: headingOf(`
    sommaire, table des matières, remerciements, avant propos, préface, bibliographie, références, glossaire,
    mentions légales, voir aussi, à lire aussi`),
  appendixHeading: headingOf("annexes?(?: (?:[a-z]|\\d+|[ivx]+)(?: .*)?)?"),
});
