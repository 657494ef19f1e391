import type { Observers } from "../engine/index.ts";
import type { Settings } from "../engine/settings.ts";
import { Downloads } from "../http/readiness.ts";
import { createLog } from "../lib/log.ts";
import { notify, print, terminalObservers } from "./terminal.ts";

/** Aborts on Ctrl-C, or when a supervisor asks the process to end. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stopping.abort());
  return stopping.signal;
}

/** Says that a command is ready. It goes on running even if nobody is left to read that. */
export function greet(text: string): Promise<void> {
  return print(text).catch(() => {});
}

/** The log of a command that keeps running, and the observers that feed it: JSON, or plain lines on a terminal. */
export function openLog(service: string, { logLevel }: Settings) {
  const { isTTY } = process.stderr;
  const log = createLog(service, logLevel, isTTY ? { write: (line) => notify(readable(line)) } : process.stderr);
  // A log whose reader has gone is no reason to stop serving.
  process.stderr.on("error", () => {});
  // Node would print the error's message and properties, which can quote a document.
  process.on("uncaughtException", (err) => {
    log.fatal({ err }, "The process failed.");
    process.exit(1);
  });

  const downloads = new Downloads();
  const drawBar = terminalObservers().onDownload;
  const observers: Observers = {
    onNotice: (text) => log.info(text),
    onDownload(progress) {
      const { model, totalBytes } = progress;
      if (isTTY) drawBar?.(progress);
      else if (!downloads.has(model)) log.info({ model, totalBytes }, "Fetching a model.");
      downloads.note(progress);
    },
  };
  return { log, downloads, observers, onFault: (err: unknown) => log.error({ err }, "Background work failed.") };
}

export function readable(line: string): string {
  const { time, level, msg, service: _, pid: __, err, ...facts } = JSON.parse(line);
  const words = [
    new Date(time).toTimeString().slice(0, 8),
    ...(level === "info" ? [] : [level.toUpperCase()]),
    msg,
    ...Object.entries(facts).map(([name, value]) => `${name}=${value}`),
  ];
  return words.join(" ") + (err ? `\n${JSON.stringify(err, null, 2)}` : "");
}
