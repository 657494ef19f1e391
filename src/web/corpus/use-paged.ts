import { useCallback, useState } from "react";
import { useLoaded } from "../api/use-loaded.ts";
import type { PageEndFragment } from "../generated/operations.ts";

interface Connection {
  pageInfo: PageEndFragment;
  totalCount: number;
}

/** One page of a connection at a time, with the props of its Pager. */
export function usePaged<Page extends Connection>(
  size: number,
  loadPage: (range: { first: number; after: string | null }, signal: AbortSignal) => Promise<Page>,
) {
  // The API pages only forwards, so the way back is remembered.
  const [cursors, setCursors] = useState<(string | null)[]>([null]);
  const page = cursors.length - 1;
  const after = cursors[page];
  const loaded = useLoaded(useCallback((signal) => loadPage({ first: size, after }, signal), [loadPage, size, after]));
  function onTurn(target: number) {
    const next = loaded.value?.pageInfo;
    if (target < page) setCursors(cursors.slice(0, -1));
    else if (next?.hasNextPage && !cursors.includes(next.endCursor)) setCursors([...cursors, next.endCursor]);
  }
  return { ...loaded, pager: { page, size, total: loaded.value?.totalCount ?? 0, onTurn } };
}
