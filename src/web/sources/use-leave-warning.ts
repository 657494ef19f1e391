import { useEffect } from "react";
import { isForgetting } from "../api/access.ts";
import { draft } from "./draft.ts";
import type { Source } from "./source.ts";

/** Has the browser ask before it leaves pasted text, which may exist nowhere else. */
export function useLeaveWarning(sources: Source[]): void {
  const hasPasted = sources.some(({ isPasted }) => isPasted);
  useEffect(() => {
    const warn = (event: Event) => {
      if (!isForgetting() && (draft.get().trim() || hasPasted)) event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [hasPasted]);
}
