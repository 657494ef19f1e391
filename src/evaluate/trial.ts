import { memoize } from "../collections.ts";
import type { Cluster } from "../summarize/cluster.ts";
import type { MethodName } from "../summarize/methods/index.ts";
import { type Presentable, present } from "../summarize/presentation.ts";
import type { Source } from "../summarize/source.ts";
import { oracle } from "./oracle.ts";
import { pickUnder, type Terms } from "./protocols.ts";
import type { Scorer } from "./rouge/scorer.ts";

export type Contender = MethodName | "ORACLE";

/** One cluster under one protocol. The table and the experiments share its analysis and its picks. */
export interface Trial extends Terms {
  source: Source;
  cluster: Cluster;
  scorer: Scorer;
  picksOf(contender: Contender): Presentable;
}

export function createTrial(parts: Omit<Trial, "picksOf">): Trial {
  const { cluster, protocol, scorer } = parts;
  const pick = (name: Contender) =>
    name === "ORACLE" ? { picks: oracle(cluster, protocol, scorer) } : pickUnder(cluster, name, parts);
  return { ...parts, picksOf: memoize(pick) };
}

/** The picks as the API would give them. */
export function summaryOf(cluster: Cluster, selection: Presentable): string[] {
  return present(cluster, selection, "READING").picks.map(({ text }) => text);
}
