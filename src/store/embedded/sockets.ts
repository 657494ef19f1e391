import { chmodSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getOrCreate } from "../../lib/collections.ts";

export interface Sockets {
  /** Only the user can enter it, which is all the authentication that these sockets have. */
  folder: string;
  /** Open for as long as a process owns the database. */
  owner: string;
  postgres: string;
  /** Open while that process is a server. */
  api: string;
}

/** A running server owns the embedded database. */
export class ServedElsewhere extends Error {
  constructor() {
    super(
      "Another gistql server is using this data directory. Stop it, or set GISTQL_DATA_DIR or GISTQL_DATABASE_URL.",
    );
  }
}

/** A socket's whole path may have 103 bytes on macOS, and a few more on Linux. */
const MAX_FOLDER_LENGTH = 85;
const shortcuts = new Map<string, string>();

/** On Windows, Node takes a socket's path for a named pipe's, which no folder's permissions protect. */
export function hasUnixSockets(): boolean {
  return process.platform !== "win32";
}

export function socketsIn(dataDir: string): Sockets {
  const folder = join(dataDir, "run");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  const short =
    Buffer.byteLength(folder) <= MAX_FOLDER_LENGTH ? folder : getOrCreate(shortcuts, folder, () => shortcutTo(folder));
  return { folder, owner: join(short, "owner"), postgres: join(short, ".s.PGSQL.5432"), api: join(short, "api") };
}

/** Whether a process listens there. The kernel answers for one that is busy or suspended. */
export function isListening(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(path, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", ({ code }: NodeJS.ErrnoException) => resolve(code !== "ENOENT" && code !== "ECONNREFUSED"));
  });
}

function shortcutTo(folder: string): string {
  const holder = mkdtempSync(join(tmpdir(), "gistql-"));
  process.once("exit", () => rmSync(holder, { recursive: true, force: true }));
  symlinkSync(folder, join(holder, "run"));
  return join(holder, "run");
}
