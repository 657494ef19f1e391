import { GistqlError, messageOf } from "../lib/errors.ts";

/** The database cannot serve for now, through no fault of the request. */
export class DatabaseOutage extends GistqlError {
  constructor(cause: string) {
    super("DATABASE_UNAVAILABLE", `The database is unavailable: ${cause}`);
  }
}

/** The URL is malformed, or names a database that is not gistql's. Waiting would not help. */
export class WrongDatabase extends Error {}

/** The code of the error with which a silent server's connections are closed. */
export const NO_ANSWER = "NO_ANSWER";

/** Throws an error of the database's clients, as a DatabaseOutage if it is one. */
export type Rethrow = (error: unknown) => never;

const DISK_FULL = "its disk is full. Free some room, and try again.";
const NO_PRIVILEGE = "Its role needs CREATE on the database and on the schema public, and must own gistql's tables.";
const UNREACHABLE = "it cannot be reached, or is restarting. Try again shortly.";

/** By SQLSTATE (appendix A of Postgres's manual), Node's code, or the name that Prisma's adapter gives that code. */
const CAUSES: [RegExp, string][] = [
  [/^53100$/, DISK_FULL],
  [/^53\d{3}$/, "it is out of memory or connections. Try again shortly."],
  [/^58030$/, "it cannot read or write its disk."],
  [/^55P03$/, "another session, such as a backup, holds a lock on its tables. Try again when that has ended."],
  [/^25006$/, "it is read-only."],
  [/^(28\w{3}|3D000)$/, "it no longer accepts the user, password or name in its URL."],
  [/^42501$/, `it refuses a statement. ${NO_PRIVILEGE}`],
  [/^(TlsConnectionError|ERR_(TLS|SSL)_\w+|\w*CERT\w*)$/, "TLS fails. Check its certificate."],
  [new RegExp(`^${NO_ANSWER}$`), "it does not answer. Try again shortly."],
  [/^(080\d\d|57P0\d|DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/, UNREACHABLE],
  [/^E(CONN\w+|PIPE|NOENT|TIMEDOUT|(HOST|NET)UNREACH|NOTFOUND|AI_AGAIN)$/, UNREACHABLE],
];
/** These errors of pg have no code. */
const LOST_CONNECTION =
  /^(Connection terminated|Client has encountered a connection error|timeout (expired|exceeded when trying))/;

interface AdapterError {
  cause?: { kind?: string; originalCode?: string };
}

/**
 * The outage that an error of pg or Prisma stands for, if any. Their messages may quote SQL and values, so none of
 * their words are kept. `crash` is why the embedded database is down, which its broken connection does not tell.
 */
export function asOutage(error: unknown, crash?: string): DatabaseOutage | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code, meta } = error as { code?: string; meta?: { driverAdapterError?: AdapterError } };
  const { cause: adapted } = meta?.driverAdapterError ?? (error as AdapterError);
  const key = adapted?.originalCode ?? adapted?.kind ?? code ?? "";
  const cause = LOST_CONNECTION.test(error.message) ? UNREACHABLE : CAUSES.find(([codes]) => codes.test(key))?.[1];
  return cause
    ? new DatabaseOutage(crash && /No space left|quota exceeded/i.test(crash) ? DISK_FULL : cause)
    : undefined;
}

/** Why a database cannot be opened. `databaseSetting` is the name under which its URL was given. */
export function asOpeningFailure(
  error: unknown,
  { databaseUrl, databaseSetting, dataDir }: { databaseUrl?: string; databaseSetting: string; dataDir: string },
): GistqlError {
  if (error instanceof WrongDatabase) return new GistqlError("BAD_USER_INPUT", error.message, databaseSetting);
  const place = databaseUrl ? `at ${databaseSetting}` : `in ${dataDir}`;
  const remedy = (error as NodeJS.ErrnoException).code === "42501" ? `. ${NO_PRIVILEGE}` : "";
  return new GistqlError("DATABASE_UNAVAILABLE", `Cannot use the database ${place}: ${messageOf(error)}${remedy}`);
}

/** For work that can be done without: an outage gives `fallback`. */
export function unlessOutage<Result>(work: Promise<Result>, fallback: Result): Promise<Result> {
  return work.catch((error) => {
    if (error instanceof DatabaseOutage) return fallback;
    throw error;
  });
}
