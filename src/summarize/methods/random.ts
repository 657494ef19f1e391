import { createHash } from "node:crypto";
import type { Cluster } from "../cluster.ts";
import type { MethodRequest, Selection } from "../selection.ts";
import { takeHighest } from "../take-highest.ts";

/** Sentences drawn by lot. The text is part of each draw, or one seed would favour the same places in every cluster. */
export function random(cluster: Cluster, request: MethodRequest): Selection {
  const { seed = 0 } = request;
  const values = cluster.sentences.map(
    ({ text }, index) => createHash("sha256").update(`${seed} ${index} ${text}`).digest().readUInt32BE() / 2 ** 32,
  );
  return takeHighest(cluster, request, [{ feature: "draw", weight: 1, values }]);
}
