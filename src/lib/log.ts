import { type DestinationStream, type Logger, pino } from "pino";
import { GistqlError } from "./errors.ts";

export type Log = Logger;
export type LogLevel = "debug" | "info" | "warn" | "error" | "silent";

export const SILENT: Log = pino({ level: "silent" }, { write() {} });

/** Lines of JSON. Log an error as `{ err }`, which leaves out whatever could quote a caller. */
export function createLog(service: string, level: LogLevel, destination: DestinationStream): Log {
  return pino(
    {
      level,
      base: { service, pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeFault },
    },
    destination,
  );
}

const MAX_CAUSE_DEPTH = 4;

/** Prisma, Postgres, JSON.parse and graphql all quote values in their messages, so a fault is told by kind and place. */
function describeFault(fault: unknown, depth = 0): object {
  if (!(fault instanceof Error)) return { type: typeof fault };
  const { code, syscall, meta } = fault as NodeJS.ErrnoException & { meta?: { driverAdapterError?: PostgresFault } };
  const isOutage = fault instanceof GistqlError && fault.code.endsWith("_UNAVAILABLE");
  return {
    type: fault.name,
    code,
    syscall,
    sqlState: meta?.driverAdapterError?.cause?.originalCode,
    message: isOutage ? fault.message : undefined,
    stack: isOutage ? undefined : framesOf(fault),
    cause: fault.cause && depth < MAX_CAUSE_DEPTH ? describeFault(fault.cause, depth + 1) : undefined,
  };
}

interface PostgresFault {
  cause?: { originalCode?: string };
}

/** A stack begins with the message, whose lines could pass for frames. */
function framesOf({ stack = "", message }: Error): string[] {
  const start = stack.indexOf(message);
  return (start >= 0 && stack.slice(start + message.length).match(/(?<=^ {4}at ).+$/gm)) || [];
}
