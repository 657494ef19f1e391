import type { Cluster } from "../summarize/cluster.ts";
import type { MethodName } from "../summarize/methods/index.ts";
import type { Parameters } from "../summarize/parameters.ts";
import type { Presentable } from "../summarize/presentation.ts";
import { select } from "../summarize/select.ts";

/** A count of sentences, as in the paper, or equal length: whole sentences within a cap in words. */
export const PROTOCOL_NAMES = ["sentences", "words"] as const;
export type ProtocolName = (typeof PROTOCOL_NAMES)[number];

export interface Protocol {
  unit: ProtocolName;
  amount: number;
}

export interface Terms {
  protocol: Protocol;
  parameters: Parameters;
  seed: number;
}

/** These would fill the end of a cap with scraps, which would make them easy to beat. */
const PLAIN_RANKERS: MethodName[] = ["BERTSUM", "PACSUM", "LEXRANK", "TEXTRANK", "LEAD", "LEAD_EACH", "RANDOM"];
const LEAST_WORDS = 5;

/** What a method picks under a protocol. */
export function pickUnder(cluster: Cluster, method: MethodName, { protocol, parameters, seed }: Terms): Presentable {
  if (cluster.eligible.length === 0) return { picks: [] };
  const field = protocol.unit === "words" && PLAIN_RANKERS.includes(method) ? withoutScraps(cluster) : cluster;
  return select(field, { method, budget: { ...protocol, strict: false }, parameters, seed });
}

function withoutScraps(cluster: Cluster): Cluster {
  const eligible = cluster.eligible.filter((index) => cluster.sentences[index].words.length >= LEAST_WORDS);
  return eligible.length > 0 ? { ...cluster, eligible } : cluster;
}
