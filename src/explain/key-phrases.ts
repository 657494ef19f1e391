import { unique } from "../collections.ts";
import type { Cluster } from "../summarize/cluster.ts";
import { sum } from "../summarize/math.ts";
import { rulesFor } from "../text/languages/index.ts";
import { locateWords } from "./locate-words.ts";

export interface KeyPhrase {
  /** As the sentence has it. */
  text: string;
  /** The sentence's index in the cluster. */
  index: number;
  /** The weight of its new words and pairs, as a share of all the source's. */
  weight: number;
}

/** What stands between spaces, such as "1,200" or "well-known", or one word of a script without spaces. */
interface Token {
  start: number;
  end: number;
  words: number[];
  isTopical: boolean;
}

const LONGEST = { tokens: 8, characters: 40 };
const WITHIN_TOKEN = /^[-‑'’.,/:&]$/;

/**
 * The weightiest runs of topical words in some sentences that hold a new concept, as in RAKE (Rose et al., 2010). No
 * concept counts for two of them.
 */
export function keyPhrases(
  cluster: Cluster,
  shares: Float64Array,
  indices: number[],
  isNew: (concept: number) => boolean,
  most: number,
): KeyPhrase[] {
  const counted = new Set<number>();
  const weigh = (concepts: number[]) => sum(concepts.map((concept) => (counted.has(concept) ? 0 : shares[concept])));
  let open = indices
    .flatMap((index) => phrasesOf(cluster, index))
    .map((phrase) => ({ ...phrase, concepts: phrase.concepts.filter(isNew) }))
    .filter(({ concepts }) => concepts.length > 0);

  const chosen: KeyPhrase[] = [];

  while (chosen.length < most && open.length > 0) {
    const best = open.reduce((a, b) => (weigh(b.concepts) > weigh(a.concepts) ? b : a));
    chosen.push({ text: best.text, index: best.index, weight: weigh(best.concepts) });
    for (const concept of best.concepts) counted.add(concept);
    open = open.filter(({ run, concepts }) => run !== best.run && concepts.some((concept) => !counted.has(concept)));
  }
  return chosen;
}

function phrasesOf(cluster: Cluster, index: number) {
  const { text } = cluster.sentences[index];
  const { pairOf } = cluster.concepts();
  return runsOf(cluster, index).flatMap((run) =>
    stretchesOf(run).map((tokens) => {
      const words = tokens.flatMap((token) => token.words);
      const pairs = words.slice(1).flatMap((word, before) => pairOf(words[before], word) ?? []);
      const phrase = text.slice(tokens[0].start, tokens[tokens.length - 1].end);
      return { text: phrase, index, run, concepts: unique([...words, ...pairs]) };
    }),
  );
}

/** The run whole, or else each longest stretch of it that is short enough. */
function stretchesOf(run: Token[]): Token[][] {
  const stretches = run.map((first, at) =>
    run
      .slice(at, at + LONGEST.tokens)
      .filter((token) => token === first || token.end - first.start <= LONGEST.characters),
  );
  return stretches.filter((stretch, at) => at === 0 || stretch.length >= stretches[at - 1].length);
}

/** Stop words and punctuation end a run. */
function runsOf(cluster: Cluster, index: number): Token[][] {
  const { text } = cluster.sentences[index];
  const runs: Token[][] = [];
  let end = -Infinity;
  for (const token of tokensOf(cluster, index).filter(({ isTopical }) => isTopical)) {
    if (end >= token.start - 1 && text.slice(end, token.start).trim() === "") runs[runs.length - 1].push(token);
    else runs.push([token]);
    end = token.end;
  }
  return runs;
}

function tokensOf({ sentences, concepts, languageOf }: Cluster, index: number): Token[] {
  const { text, words } = sentences[index];
  const { stopWords } = rulesFor(languageOf(index));
  const tokens: Token[] = [];
  for (const [at, { start, end }] of locateWords(text).entries()) {
    const last = tokens.at(-1);
    const token: Token =
      last && WITHIN_TOKEN.test(text.slice(last.end, start)) ? last : { start, end, words: [], isTopical: false };
    if (token !== last) tokens.push(token);
    token.end = end;
    token.words.push(concepts().words[index][at]);
    token.isTopical ||= !stopWords.has(words[at]);
  }
  return tokens;
}
