import { useRef, useState } from "react";
import { readCluster, readFile, readPasted } from "./read-sources.ts";
import { type Source, withSources } from "./source.ts";

interface Reading {
  name: string;
  /** Of a file that is not UTF-8. */
  charset?: string;
  read(signal: AbortSignal, charset?: string): Promise<Source | Source[]>;
}

const isUnstored = ({ id }: Source) => !id;

export type Sources = ReturnType<typeof useSources>;

/** The documents to summarize, with those still being read and those that could not be. */
export function useSources() {
  const [list, setList] = useState<Source[]>([]);
  const [waiting, setWaiting] = useState<Reading[]>([]);
  const [failures, setFailures] = useState<(Reading & { error: Error })[]>([]);
  /** The list as it was before documents that are stored nowhere last left it. */
  const [earlier, setEarlier] = useState<Source[]>([]);
  const [reopenings, setReopenings] = useState(0);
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
        read.push(...[await reading.read(signal, reading.charset)].flat());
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

  const closed = earlier.filter((source) => !list.includes(source));
  /** What was pasted or dropped since then stays. */
  const reopened = () => [...earlier, ...list.filter((source) => isUnstored(source) && !earlier.includes(source))];

  function close(leaving: Source[]) {
    // A file can be dropped again, but pasted text that is still on offer must stay so.
    if (leaving.some(isUnstored)) setEarlier(closed.some(({ isPasted }) => isPasted) ? reopened() : list);
    setList((all) => all.filter((source) => !leaving.includes(source)));
  }

  function stopReading() {
    batch.current.abort();
    batch.current = new AbortController();
    setWaiting([]);
    setFailures([]);
  }

  function clear() {
    stopReading();
    close(list);
  }

  function reopen() {
    if (list.length === 0) stopReading();
    setList(withSources([], reopened()));
    setEarlier([]);
    setReopenings(reopenings + 1);
  }

  return {
    list,
    waiting,
    failures,
    clear,
    closed,
    reopen,
    reopenings,
    dismissClosed: () => setEarlier([]),
    retry: () => add(failures),
    retryIn: (charset: string) => add(failures.map((failure) => ({ ...failure, charset }))),
    dismissFailures: () => setFailures([]),
    remove: (source: Source) => close([source]),
    addFiles: (files: File[]) =>
      add(files.map((file) => ({ name: file.name, read: (signal, charset) => readFile(file, signal, charset) }))),
    addText: (text: string) => add([{ name: "the pasted text", read: (signal) => readPasted(text, signal) }]),
    openCluster(corpus: string, key: string) {
      clear();
      return add([{ name: "the stored documents", read: (signal) => readCluster(corpus, key, signal) }]);
    },
  };
}
