import { useRef, useState } from "react";
import { readCluster, readDocument, readFile } from "./read-sources.ts";
import { type Source, withSources } from "./source.ts";

interface Reading {
  name: string;
  read(signal: AbortSignal): Promise<Source | Source[]>;
}

export type Sources = ReturnType<typeof useSources>;

/** The documents to summarize, with those still being read and those that could not be. */
export function useSources() {
  const [list, setList] = useState<Source[]>([]);
  const [waiting, setWaiting] = useState<Reading[]>([]);
  const [failures, setFailures] = useState<(Reading & { error: Error })[]>([]);
  const batch = useRef(new AbortController());

  /** One at a time, and added together so that they are summarized once. Resolves to whether all were read. */
  async function add(readings: Reading[]): Promise<boolean> {
    const { signal } = batch.current;
    const read: Source[] = [];
    let allWereRead = true;
    setFailures([]);
    setWaiting((others) => [...others, ...readings]);
    for (const reading of readings) {
      try {
        read.push(...[await reading.read(signal)].flat());
      } catch (error) {
        allWereRead = false;
        if (!signal.aborted) setFailures((others) => [...others, { ...reading, error: error as Error }]);
      }
      if (signal.aborted) return false;
      setWaiting((all) => all.filter((other) => other !== reading));
    }
    if (read.length > 0) setList((others) => withSources(others, read));
    return allWereRead;
  }

  function clear() {
    batch.current.abort();
    batch.current = new AbortController();
    setList([]);
    setWaiting([]);
    setFailures([]);
  }

  return {
    list,
    waiting,
    failures,
    clear,
    retry: () => add(failures),
    dismissFailures: () => setFailures([]),
    remove: (source: Source) => setList((all) => all.filter((other) => other !== source)),
    addFiles: (files: File[]) =>
      add(files.map((file) => ({ name: file.name, read: (signal) => readFile(file, signal) }))),
    addText(text: string) {
      const name = "Pasted text";
      return add([{ name, read: (signal) => readDocument(name, { text }, signal) }]);
    },
    openCluster(corpus: string, key: string) {
      clear();
      return add([{ name: key, read: (signal) => readCluster(corpus, key, signal) }]);
    },
  };
}
