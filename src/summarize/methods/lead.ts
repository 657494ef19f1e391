import type { Cluster } from "../cluster.ts";
import type { MethodRequest, Selection } from "../selection.ts";
import { takeHighest } from "../take-highest.ts";

/** The first sentences. */
export function lead(cluster: Cluster, request: MethodRequest): Selection {
  const values = cluster.sentences.map(({ position }) => position);
  return takeHighest(cluster, request, [{ feature: "position", weight: 1, values }]);
}

/** Each document's first sentence, then each one's second, and so on. */
export function leadEach(cluster: Cluster, request: MethodRequest): Selection {
  let start = 0;
  const values = cluster.sentences.map(({ documentIndex }, index, sentences) => {
    if (documentIndex !== sentences[start].documentIndex) start = index;
    return 1 / (1 + index - start);
  });
  return takeHighest(cluster, request, [{ feature: "opening", weight: 1, values }]);
}
