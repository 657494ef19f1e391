import type { Cluster } from "../cluster.ts";
import { type Graph, pageRank } from "../page-rank.ts";
import { plainTfIdf } from "../plain-tf-idf.ts";
import type { MethodRequest, Selection } from "../selection.ts";
import { takeHighest } from "../take-highest.ts";
import { addInto, atUnitLength } from "../tf-idf.ts";

/** Continuous LexRank (Erkan and Radev, 2004): PageRank over tf-idf cosines, with no threshold. */
export function lexRank(cluster: Cluster, request: MethodRequest): Selection {
  const values = pageRank(cluster.sentences.length, cosineGraph(cluster));
  return takeHighest(cluster, request, [{ feature: "pageRank", weight: 1, values }]);
}

/** The cosines are X·Xᵀ, so a product with them is two passes over the words. */
function cosineGraph(cluster: Cluster): Graph {
  const { vectors, dimensions } = plainTfIdf(cluster);
  const units = vectors.map(atUnitLength);
  return (values) => {
    const total = new Float64Array(dimensions);
    for (const [index, unit] of units.entries()) addInto(total, unit, values[index]);
    // Its own part is taken out word by word, which leaves exactly 0 for a sentence that shares none.
    return units.map(({ words, weights }, index) =>
      words.reduce((product, word, at) => product + weights[at] * (total[word] - values[index] * weights[at]), 0),
    );
  };
}
