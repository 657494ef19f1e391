import type { Cluster } from "../cluster.ts";
import { plainTfIdf } from "../plain-tf-idf.ts";
import type { MethodRequest, Selection } from "../selection.ts";
import { takeHighest } from "../take-highest.ts";
import { addInto, dotWithTotal, type SparseVector } from "../tf-idf.ts";

/** Directed centrality (Zheng and Lapata, 2019): a sentence gains when later ones echo it, and loses for echoing. */
export function pacSum(cluster: Cluster, request: MethodRequest): Selection {
  const { vectors, dimensions } = plainTfIdf(cluster);
  return takeHighest(cluster, request, [
    { feature: "later", weight: 0.4, values: productsWithThoseBefore(vectors.toReversed(), dimensions).reverse() },
    { feature: "earlier", weight: -0.6, values: productsWithThoseBefore(vectors, dimensions) },
  ]);
}

function productsWithThoseBefore(vectors: SparseVector[], dimensions: number): number[] {
  const total = new Float64Array(dimensions);
  return vectors.map((vector) => {
    const product = dotWithTotal(vector, total);
    addInto(total, vector);
    return product;
  });
}
