import type { Page } from "../engine/index.ts";
import type { PageRequest } from "../engine/pages.ts";

const PAGE_SIZE = 200;

/** Reads a page at a time. Its nodes are converted together, so that their reads share statements. */
export async function* everyNode<Node, Plain>(
  pageAt: (request: PageRequest) => Page<Node>,
  convert: (node: Node) => Plain | Promise<Plain>,
): AsyncGenerator<Plain> {
  let after: string | undefined;
  do {
    const { nodes, hasNextPage, endCursor } = await pageAt({ first: PAGE_SIZE, after }).contents();
    yield* await Promise.all(nodes.map(convert));
    after = hasNextPage ? endCursor : undefined;
  } while (after);
}
