// Paragraphs with their gold sentences, rebuilt from Universal Dependencies files.
import { readFileSync } from "node:fs";

/** VTB marks no paragraphs, so this many sentences in a row stand for one. */
const SENTENCES_IN_RUN = 10;

export function loadTreebanks(folder) {
  const documents = groupsOf(readSentences(`${folder}/en_ewt-ud-test.conllu`), (block) => block.includes("# newdoc"));
  const english = (half) =>
    groupsOf(documents.filter((_, at) => at % 2 === half).flat(), (block) => block.includes("# newpar")).map((blocks) =>
      paragraphOf(blocks.map((block) => textOf(block) + (/SpaceAfter=No[^\n]*$/.test(block) ? "" : " "))),
    );
  const vietnamese = (part, rewrite) =>
    groupsOf(readSentences(`${folder}/vi_vtb-ud-${part}.conllu`), (_, at) => at % SENTENCES_IN_RUN === 0).map(
      (blocks) => paragraphOf(blocks.map((block) => `${rewrite(textOf(block))} `)),
    );
  return [
    { name: "EWT test, odd documents (tuned on)", language: "en", paragraphs: english(0) },
    { name: "EWT test, even documents", language: "en", paragraphs: english(1) },
    { name: "VTB train (tuned on)", language: "vi", paragraphs: vietnamese("train", detokenize) },
    { name: "VTB dev", language: "vi", paragraphs: vietnamese("dev", detokenize) },
    { name: "VTB dev, tokenized as published", language: "vi", paragraphs: vietnamese("dev", (text) => text) },
  ];
}

const readSentences = (path) => readFileSync(path, "utf8").trim().split(/\n\n+/);
const textOf = (block) => /^# text =(.*)$/m.exec(block)[1].trim();

function groupsOf(items, opensGroup) {
  const groups = [];
  items.forEach((item, at) => {
    if (opensGroup(item, at)) groups.push([]);
    groups.at(-1).push(item);
  });
  return groups;
}

function paragraphOf(sentences) {
  let text = "";
  const ends = sentences.map((sentence) => {
    text += sentence;
    return text.length;
  });
  return { text: text.trimEnd(), ends };
}

/** VTB puts a space on each side of every mark, and spells out its brackets. */
function detokenize(text) {
  return text
    .replaceAll("LBKT", "(")
    .replaceAll("RBKT", ")")
    .replace(/" ([^"]*) "/g, '"$1"')
    .replace(/ ([.,;:!?…)”])/g, "$1")
    .replace(/([(“]) /g, "$1")
    .replace(/ "(?=[.!?]*$)/, '"')
    .replace(/(^| )" /, '$1"');
}
