import { messageOf } from "../lib/errors.ts";
import { type Call, openCalls } from "../library/commands.ts";
import { openFolders } from "../mcp/folders.ts";
import { serveStandardInput } from "../mcp/transports.ts";
import { stopSignal } from "./long-running.ts";
import { notify, terminalObservers } from "./terminal.ts";

/** An agent keeps this command running for hours, and other commands wait while it holds the embedded database. */
const IDLE_MS = 10_000;

export async function serveMcp(paths: string[]): Promise<void> {
  const folders = paths.length > 0 ? await openFolders(paths) : undefined;
  const { call, close } = callsClosedWhenIdle();
  try {
    await serveStandardInput({ call, folders, onFault: report }, stopSignal(), report);
  } finally {
    await close();
  }
}

const report = (error: unknown) => notify(`gistql: ${messageOf(error)}`);

function callsClosedWhenIdle() {
  // Opened at once, so that a bad setting stops the command. It holds nothing until a call needs it.
  let calls = openCalls(terminalObservers());
  let closing = Promise.resolve();
  let running = 0;
  let timer: NodeJS.Timeout | undefined;

  function release(): void {
    closing = calls.close().catch(report);
    calls = openCalls(terminalObservers());
  }

  const call: Call = (name, args, signal) => {
    clearTimeout(timer);
    running++;
    return closing
      .then(() => calls.call(name, args, signal))
      .finally(() => {
        if (--running === 0) timer = setTimeout(release, IDLE_MS).unref();
      });
  };
  return { call, close: () => Promise.all([closing, calls.close()]) };
}
