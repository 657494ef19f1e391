// Reads a URL as libpq does (section 32.1 of Postgres's manual). The parser of pg differs on TLS, and knows one host.
import { existsSync, readFileSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { unescape as decode } from "node:querystring";
import type { ClientConfig } from "pg";
import { messageOf } from "../../lib/errors.ts";
import { WrongDatabase } from "../outage.ts";

/** One way to connect. */
export interface Route extends ClientConfig {
  requiresChannelBinding: boolean;
}

type Parameters = Record<string, string | undefined>;

const URL_PARTS = /^postgres(?:ql)?:\/\/(?:([^/:]*)(?::([^/]*))?@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/;
const ADDRESS = /^(?:\[(.*)\]|([^:]*))(?::(.*))?$/;
/** Those that pg does not read for itself. */
const VARIABLES = {
  host: "PGHOST",
  hostaddr: "PGHOSTADDR",
  port: "PGPORT",
  user: "PGUSER",
  connect_timeout: "PGCONNECT_TIMEOUT",
  channel_binding: "PGCHANNELBINDING",
  sslmode: "PGSSLMODE",
  sslnegotiation: "PGSSLNEGOTIATION",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslcrl: "PGSSLCRL",
};
/** Passing over one of these would reach another server, or reach it less safely, than the URL asks. */
const UNSUPPORTED = ["service", "passfile", "require_auth", "requirepeer", "sslcrldir"];
/** pg takes these under the same names. */
const PASSED_ON = [
  "password",
  "options",
  "application_name",
  "fallback_application_name",
  "sslnegotiation",
  "statement_timeout",
  "lock_timeout",
  "idle_in_transaction_session_timeout",
  "query_timeout",
];
/** Whether to use TLS, for each attempt in turn. `no-verify` is pg's own. */
const ATTEMPTS = new Map([
  ["disable", [false]],
  ["allow", [false, true]],
  ["prefer", [true, false]],
  ["require", [true]],
  ["verify-ca", [true]],
  ["verify-full", [true]],
  ["no-verify", [true]],
]);
const MODES_BY_SSL = new Map([
  ["true", "require"],
  ["1", "require"],
  ["0", "disable"],
  ["no-verify", "no-verify"],
]);
const SOCKET_FOLDERS = ["/var/run/postgresql", "/tmp"];
const CONNECT_SECONDS = { oneHost: 30, severalHosts: 4 };

/** For each host in turn, the ways to try it. No error quotes the URL, which may hold a password. */
export function routesOf(url: string, environment: Parameters = process.env): Route[][] {
  const given = parametersIn(url);
  const inherited = Object.entries(VARIABLES).map(([name, variable]) => [name, environment[variable] || undefined]);
  const parameters: Parameters = { ...Object.fromEntries(inherited), ...given };
  const { schema = "public", gssencmode, connect_timeout, channel_binding } = parameters;
  if (schema !== "public") throw new WrongDatabase("gistql uses the public schema; give it a database of its own");
  const unsupported = gssencmode === "require" ? "gssencmode=require" : UNSUPPORTED.find((name) => given[name]);
  if (unsupported) throw new WrongDatabase(`gistql's Postgres client has no ${unsupported}; leave it out`);

  const mode = given.sslmode ?? MODES_BY_SSL.get(given.ssl ?? "") ?? parameters.sslmode ?? impliedMode(parameters);
  const attempts = ATTEMPTS.get(mode);
  if (!attempts) throw new WrongDatabase(`sslmode must be one of ${[...ATTEMPTS.keys()].join(", ")}`);
  const tls = attempts.includes(true) && tlsOptions(mode, parameters);
  const addresses = addressesIn(parameters);
  const seconds = Number(connect_timeout) || CONNECT_SECONDS[addresses.length > 1 ? "severalHosts" : "oneHost"];
  const common = {
    ...Object.fromEntries(PASSED_ON.map((name) => [name, parameters[name]])),
    user: parameters.user ?? environment.USER ?? userInfo().username,
    database: parameters.dbname,
    connectionTimeoutMillis: seconds * 1000,
    enableChannelBinding: channel_binding === "require" || channel_binding === "prefer",
    requiresChannelBinding: channel_binding === "require",
  };
  return addresses.map(({ host, port, servername }) =>
    (host.startsWith("/") ? [false] : attempts).map((isSecure) => ({
      ...common,
      host,
      port,
      ssl: isSecure && tls && { ...tls, servername },
    })),
  );
}

function parametersIn(url: string): Parameters {
  const parts = URL_PARTS.exec(url);
  if (!parts) throw new WrongDatabase("expected a URL such as postgresql://user:password@localhost:5432/gistql");
  const [, user, password, hosts, dbname, query = ""] = parts;
  const addresses = hosts.split(",").map((address) => ADDRESS.exec(address) ?? []);
  const host = addresses.map(([, bracketed, plain]) => bracketed ?? plain).join();
  const port = addresses.map((address) => address[3]).join();
  const pairs = query.split("&").map((pair) => {
    const [name, ...rest] = pair.split("=");
    // Elsewhere a plus is itself, but URLSearchParams writes one for each space between options.
    return [name, name === "options" ? rest.join("=").replaceAll("+", " ") : rest.join("=")];
  });
  const all = [...Object.entries({ user, password, host, port, dbname }), ...pairs];
  return Object.fromEntries(all.flatMap(([name, value]) => (value ? [[name, decode(value)]] : [])));
}

function addressesIn({ host = "", hostaddr = "", port = "" }: Parameters) {
  const [names, numbers, ports] = [host, hostaddr, port].map((list) => list.split(","));
  return (hostaddr ? numbers : names).flatMap((address, at) => {
    const port = Number(ports[ports.length > 1 ? at : 0] || 5432);
    if (!Number.isInteger(port) || port < 1 || port > 65_535)
      throw new WrongDatabase("its port must be within 1…65535. In a password, write / as %2F");
    const sockets = address ? [] : SOCKET_FOLDERS.filter((folder) => existsSync(join(folder, `.s.PGSQL.${port}`)));
    const servername = (hostaddr && names[at]) || undefined;
    return [address || names[at] || "localhost", ...sockets].map((host) => ({ host, port, servername }));
  });
}

/** Whoever names a certificate does not mean to fall back to no TLS. */
function impliedMode({ sslrootcert, sslcert, sslnegotiation }: Parameters): string {
  if (sslrootcert === "system") return "verify-full";
  return sslrootcert || sslcert || sslnegotiation === "direct" ? "require" : "prefer";
}

/** With a root certificate, every mode checks the chain. Only verify-full checks the name, and can do without one. */
function tlsOptions(mode: string, parameters: Parameters): Exclude<ClientConfig["ssl"], boolean | undefined> {
  const read = (name: string, usualFile: string) => {
    const usual = join(homedir(), ".postgresql", usualFile);
    const path = parameters[name] ?? (existsSync(usual) ? usual : undefined);
    try {
      return path && readFileSync(path, "utf8");
    } catch (error) {
      throw new WrongDatabase(`cannot read its ${name}: ${messageOf(error)}`);
    }
  };
  const checksName = mode === "verify-full" || parameters.sslrootcert === "system";
  const ca = parameters.sslrootcert === "system" ? undefined : read("sslrootcert", "root.crt");
  if (mode === "verify-ca" && !ca && !checksName)
    throw new WrongDatabase("sslmode=verify-ca needs a file in sslrootcert");
  return {
    ca,
    crl: read("sslcrl", "root.crl"),
    cert: read("sslcert", "postgresql.crt"),
    key: read("sslkey", "postgresql.key"),
    passphrase: parameters.sslpassword,
    rejectUnauthorized: mode !== "no-verify" && (checksName || ca !== undefined),
    ...(!checksName && { checkServerIdentity: () => undefined }),
  };
}
