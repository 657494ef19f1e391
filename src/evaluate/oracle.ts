import { budgetFor, ONE_SENTENCE } from "../summarize/budget.ts";
import type { Cluster } from "../summarize/cluster.ts";
import { sum } from "../summarize/math.ts";
import type { Protocol } from "./protocols.ts";
import type { Scorer } from "./rouge/scorer.ts";

/** Adds the sentence that most raises ROUGE-1 + ROUGE-2, until none fits or helps. It is greedy, so not quite a bound. */
export function oracle(cluster: Cluster, protocol: Protocol, { matchers, tokensOf }: Scorer): number[] {
  const { sentences, eligible } = cluster;
  const asked = budgetFor(cluster, protocol);
  const budget = eligible.some((index) => asked.cost(index) <= asked.room) ? asked : ONE_SENTENCE;
  const grams = matchers.map(({ gramsOf }) => sentences.map(({ text }) => gramsOf(tokensOf(text))));
  const worthOf = (picks: number[]) =>
    sum(matchers.map(({ score }, at) => score(picks.map((index) => grams[at][index])).f1));

  const picks: number[] = [];
  for (let { room } = budget, best = -1, open = eligible; ; ) {
    let winner: number | undefined;
    for (const index of open) {
      const worth = budget.cost(index) <= room ? worthOf([...picks, index]) : -1;
      if (worth > best) [best, winner] = [worth, index];
    }
    if (winner === undefined) return picks;
    picks.push(winner);
    room -= budget.cost(winner);
    const { wording } = sentences[winner];
    open = open.filter((index) => sentences[index].wording !== wording);
  }
}
