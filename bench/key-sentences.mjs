// key-sentences.jsonl says, for some of the fitted clusters, which sentences open the story well and which state its main
// facts. It is model-labelled, and names each sentence by a hash of its text.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** By the cluster's id. */
export const KEY_SENTENCES = new Map(
  readFileSync(new URL("key-sentences.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map((labels) => [labels.id, labels]),
);

export function hashOf(text) {
  return createHash("sha256").update(text).digest("base64url").slice(0, 4);
}

const POINTS = { opener: 1.3, factAsOpener: 0.5, newFact: 0.4, fine: 0.1, idle: -0.7, mainFact: 0.4, eachFact: 0.1 };

/** A stand-in for a reader's grade: points for a good opener and for each new fact, less for a repeat or an idle sentence. */
export function pointsFor({ openers, facts, fine }, [opener, ...rest]) {
  const factsIn = (hash) => facts.filter((holders) => holders.includes(hash));
  const told = new Set(factsIn(opener));
  let points = openers.includes(opener) ? POINTS.opener : told.size > 0 ? POINTS.factAsOpener : 0;
  for (const hash of rest) {
    const own = factsIn(hash);
    if (own.some((fact) => !told.has(fact))) points += POINTS.newFact;
    else points += own.length === 0 && fine.includes(hash) ? POINTS.fine : POINTS.idle;
    for (const fact of own) told.add(fact);
  }
  return points + (told.has(facts[0]) ? POINTS.mainFact : 0) + POINTS.eachFact * told.size;
}
