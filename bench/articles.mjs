import { readFileSync } from "node:fs";
import { normalize } from "../dist/text/normalize.js";
import { splitSentences } from "../dist/text/sentences/split.js";
import { countWords, hasWords } from "../dist/text/words.js";

/** Each line's first document from a JSON Lines file, or else articles made from the English examples. */
export function loadArticles(path, count) {
  const texts = path ? readClusters(path).map(({ documents }) => documents[0].text) : inventTexts(count);
  if (texts.length < count) throw new Error(`expected ${count} articles, but ${path} has ${texts.length}`);
  return texts.slice(0, count).map((text) => ({ text, sentences: sentencesOf(text) }));
}

export function readClusters(path) {
  const clusters = readFileSync(path, "utf8").trim().split("\n").map(JSON.parse);
  return clusters.map((cluster) => ({ ...cluster, documents: cluster.documents.filter(({ text }) => hasWords(text)) }));
}

/** The clusters' first documents, end to end, up to so many words. */
export function bookOf(clusters, words) {
  let total = 0;
  const sentences = clusters
    .flatMap(({ documents }) => documents[0].text.split(/(?<=\.)\s/))
    .filter((text) => {
      total += countWords(text);
      return total <= words;
    });
  if (total < words) throw new Error(`expected ${words} words, but the file has ${total}`);
  return sentences.join(" ");
}

/** Each sentence gets its article's number, so that none is cached from another. */
function inventTexts(count) {
  const sentences = [1, 2].flatMap((number) => sentencesOf(readFileSync(`examples/en/flood-${number}.txt`, "utf8")));
  return Array.from({ length: count }, (_, number) =>
    sentences.map((sentence) => `Report ${number}: ${sentence}`).join(" "),
  );
}

export function sentencesOf(text) {
  return splitSentences(text, "en").map(({ start, end }) => normalize(text.slice(start, end)));
}
