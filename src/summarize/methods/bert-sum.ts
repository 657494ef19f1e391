import type { Cluster } from "../cluster.ts";
import type { MethodRequest, Selection } from "../selection.ts";
import { takeHighest } from "../take-highest.ts";

/** BERTSUM with no training: the sentences nearest the cluster's centre, however much they repeat each other. */
export function bertSum(cluster: Cluster, request: MethodRequest): Selection {
  return takeHighest(cluster, request, [{ feature: "semantic", weight: 1, values: cluster.semantic() }]);
}
