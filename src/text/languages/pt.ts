import { defineRules, headingOf, holds, opensWith, wordSet, writtenOpening } from "./rules.ts";
import { strippingAccentsAnd } from "./stems.ts";

export const rules = defineRules({
  titles: wordSet("D sr sra srta srs dr dra prof profa eng gen dep sen sto sta exmo exma av mr mrs vs"),
  numberLabels: wordSet("art p pp pág págs n fig cap vol tel séc aprox jan fev abr ago set out nov dez"),
  abbreviations: wordSet("etc ltda cia ex aprox inc jr"),
  openers: wordSet(`
    a agora ainda além ao apesar após as assim até cada com como depois desde durante e é ela elas ele eles em enquanto
    essa esse esta este há hoje isso já mas na não no o os para por porém quando se segundo seu sua também um uma`),
  partNames: wordSet("capítulo seção secção parte anexo apêndice artigo passo tabela figura"),
  joiners: wordSet("o a os as um uma de do da dos das e ou ao em no na com por para que é são"),
  speechVerbs: wordSet("disse diz perguntou respondeu acrescentou explicou afirmou"),
  stopWords: wordSet(`
    a à ainda ao aos após as às até cada com como da das de depois desde disse do dos durante e é ela elas ele eles em
    entre era essa esse esta está estão este eu foi foram há isso isto já lhe mais mas me mesmo meu minha muito na não
    nas nem no nos nós num numa o onde os ou para pela pelas pelo pelos por porque qual quando que quem são se segundo
    sem ser será seu seus sido sobre sua suas também tem têm ter um uma você`),
  personal: wordSet("eu me meu minha nós nosso nossa você vocês"),
  stem: strippingAccentsAnd(
    3,
    "s",
    "acoe acao mente aram eram ava ando endo ado ada ido ida ar er ir am em ou eu a e o",
  ),
  credits: [/\b(?:Foto|Fonte|Imagem|Crédito)s?: /],
  dangling: opensWith(`
    el[ea]s?, isso, isto, ess[ea]s, seus?, suas?, mas, e, porém, no entanto, contudo, além disso, também, assim,
    por (?:isso|exemplo|outro lado)`),
  pronouns: opensWith("el[ea]s?, isso, isto, ess[ea]s, seus?, suas?"),
  firstPerson: wordSet("eu me meu minha nós nosso nossa"),
  connectives: writtenOpening("Mas, E, (?:Porém|No entanto|Contudo|Além disso|Por outro lado)[,]"),
  listCues: holds("não, nunca, proibid\\S+, evit\\S+, seguintes?"),
  wordsInName: 2,
  honorifics: wordSet("sr sra"),
  notices: [/^(assine|subscreva) (a )?nossa |^clique aqui|^leia (também|mais) |todos os direitos reservados$/],
  asideHeading: headingOf(
    "índice, sumário, agradecimentos, prefácio, bibliografia, referências, glossário, ver também",
  ),
  appendixHeading: headingOf("(?:anexo|apêndice)s?(?: (?:[a-z]|\\d+|[ivx]+)(?: .*)?)?"),
});
