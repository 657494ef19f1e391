#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { messageOf } from "../lib/errors.ts";
import { exitCodeOf } from "./errors.ts";
import { createProgram } from "./program.ts";
import { notify } from "./terminal.ts";

// Postgres and Prisma are WebAssembly. By default V8 would spend seconds optimizing code that runs only at the start.
// What stays in use is still optimized.
setFlagsFromString(`--wasm-tiering-budget=${2 ** 31 - 1}`);

// A reader such as `head` may leave early. The write that fails then ends the command in the usual way.
process.stdout.on("error", () => {});

createProgram()
  .parseAsync()
  .catch((error) => {
    if (error.code === "EPIPE") return;
    if (!(error instanceof CommanderError)) notify(`gistql: ${messageOf(error)}`);
    process.exitCode = exitCodeOf(error);
  });
