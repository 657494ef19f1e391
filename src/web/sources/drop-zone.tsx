import { useEffect, useEffectEvent, useState } from "react";

/** Takes files dropped anywhere in the window. A browser would otherwise leave the page to show them. */
export function DropZone({ onDrop }: { onDrop(files: File[]): void }) {
  const [isOver, setOver] = useState(false);
  const follow = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type === "drop") onDrop([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const stopping = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => follow(event), { signal: stopping.signal });
    }
    return () => stopping.abort();
  }, []);
  return isOver && <div className="drop-zone">Drop files to summarize them</div>;
}
