import { useEffect, useEffectEvent, useRef } from "react";

const GAP_PX = 12;

/** The behaviour of the Why panel, which on a narrow screen is a sheet over the foot of the window. */
export function useSheet(isOpen: boolean, subject: string | undefined, onClose: () => void) {
  const sheet = useRef<HTMLElement>(null);
  const closeOnEscape = useEffectEvent((event: KeyboardEvent) => {
    // The panel has no box while another view is shown.
    if (event.key !== "Escape" || !sheet.current?.offsetHeight) return;
    // A search box would otherwise be emptied as well.
    event.preventDefault();
    onClose();
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: another sentence's reason is read from its top
  useEffect(() => {
    const panel = sheet.current;
    panel?.scrollTo(0, 0);
    if (!panel || !isOpen) return;
    uncoverFocus(panel);
    const stopping = new AbortController();
    const { signal } = stopping;
    addEventListener("focusin", () => uncoverFocus(panel), { signal });
    addEventListener("keydown", (event) => closeOnEscape(event), { signal });
    return () => stopping.abort();
  }, [isOpen, subject]);
  return sheet;
}

/** Scrolls the window until the sheet no longer covers the focused control. The list of sentences scrolls itself. */
function uncoverFocus(sheet: HTMLElement): void {
  const focused = document.querySelector(":focus:not([role=listbox])");
  if (!focused || !sheet.offsetHeight || sheet.contains(focused) || getComputedStyle(sheet).position !== "fixed")
    return;
  focused.scrollIntoView({ block: "nearest" });
  const covered = focused.getBoundingClientRect().bottom - sheet.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, covered + GAP_PX);
}
