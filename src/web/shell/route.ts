import { createStore } from "../api/store.ts";

export type View = "summarize" | "corpora" | "graphiql";

/** The part after the # is never sent, so a corpus's name stays out of a proxy's log. */
export function linkTo(view: View, corpus?: string): string {
  return `#${view}${corpus === undefined ? "" : `?${new URLSearchParams({ name: corpus })}`}`;
}

function readRoute(): { view: View; corpus?: string } {
  const [, path, search] = /^#?([^?]*)(.*)/s.exec(location.hash) as RegExpExecArray;
  const view = path === "corpora" || path === "graphiql" ? path : "summarize";
  return { view, corpus: new URLSearchParams(search).get("name") ?? undefined };
}

export const route = createStore(readRoute());
addEventListener("hashchange", () => route.set(readRoute()));
