// Sentence boundaries beside sentencex and Intl.Segmenter: npm run bench:sentences -- FOLDER_OF_CONLLU_FILES
import { createRequire } from "node:module";
import { splitSentences } from "../dist/text/sentences/split.js";
import { nodePeer } from "./peer.mjs";
import { quantile } from "./report.mjs";
import { loadTreebanks } from "./treebanks.mjs";

const TIMED_ROUNDS = 15;

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Name the folder of en_ewt-ud-test.conllu, vi_vtb-ud-train.conllu and vi_vtb-ud-dev.conllu.");
  process.exit(2);
}

const sentencex = createRequire(import.meta.url)(nodePeer("sentencex", "1"));
const segmenters = { en: sentenceSegmenter("en"), vi: sentenceSegmenter("vi") };
const SPLITTERS = {
  gistql: (text, language) => splitSentences(text, language).map(({ start, end }) => text.slice(start, end)),
  sentencex: (text, language) => sentencex.segment(language, text),
  "Intl.Segmenter": (text, language) => Array.from(segmenters[language].segment(text), ({ segment }) => segment),
};

function sentenceSegmenter(language) {
  return new Intl.Segmenter(language, { granularity: "sentence" });
}

const visibleLength = (text) => text.replace(/\s/g, "").length;

/** The boundaries inside a paragraph, as counts of visible characters, so that no splitter's white space matters. */
function innerBoundaries(sentences, text) {
  let position = 0;
  const ends = sentences.map((sentence) => {
    position += visibleLength(sentence);
    return position;
  });
  if (position !== visibleLength(text)) throw new Error(`a splitter lost or added text in ${JSON.stringify(text)}`);
  return new Set(ends.filter((end) => end > 0 && end < position));
}

function score(split, { paragraphs, language }) {
  let [right, found, gold] = [0, 0, 0];
  for (const { text, ends } of paragraphs) {
    const sentences = ends.map((end, at) => text.slice(ends[at - 1] ?? 0, end));
    const [expected, actual] = [sentences, split(text, language)].map((parts) => innerBoundaries(parts, text));
    right += [...actual].filter((end) => expected.has(end)).length;
    found += actual.size;
    gold += expected.size;
  }
  const f1 = (free) => (2 * (right + free)) / (found + gold + 2 * free);
  return { gold, shares: [right / found, right / gold, f1(0), f1(paragraphs.length)] };
}

/** The median of several rounds, in which the splitters take turns. */
function millionCharactersASecond({ paragraphs, language }) {
  const characters = paragraphs.reduce((total, { text }) => total + text.length, 0);
  const rounds = Array.from({ length: TIMED_ROUNDS }, () =>
    Object.values(SPLITTERS).map((split) => {
      const started = performance.now();
      for (const { text } of paragraphs) split(text, language);
      return characters / (performance.now() - started) / 1000;
    }),
  );
  return rounds[0].map((_, at) =>
    quantile(
      rounds.map((round) => round[at]),
      0.5,
    ),
  );
}

const row = (name, cells) => console.log(name.padEnd(18) + cells.map((cell) => cell.padStart(14)).join(""));

for (const treebank of loadTreebanks(folder)) {
  const scores = Object.values(SPLITTERS).map((split) => score(split, treebank));
  const speeds = millionCharactersASecond(treebank);
  console.log(`\n${treebank.name}: ${scores[0].gold} boundaries inside ${treebank.paragraphs.length} paragraphs`);
  row("", ["precision", "recall", "F1", "F1 with ends", "M chars/s"]);
  Object.keys(SPLITTERS).forEach((name, at) => {
    row(name, [...scores[at].shares.map((share) => (100 * share).toFixed(1)), speeds[at].toFixed(1)]);
  });
}
