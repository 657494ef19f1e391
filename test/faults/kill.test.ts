import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { draw } from "../../src/evaluate/bootstrap.ts";
import { deployment } from "../support/deployment.ts";
import { createLedger, createTiny } from "./support/ledger.ts";
import { tinyService } from "./support/tiny-service.ts";

it("loses no acknowledged write to 20 kills, and keeps parameters equal to a recount", {
  timeout: 600_000,
}, async () => {
  const { serve } = await deployment((await tinyService()).env);
  const ledger = createLedger("news");
  let server = await serve("--no-worker");
  await createTiny(server, "news");

  for (const delayMs of draw("kills", 20, 100)) {
    const writing = ledger.write([server]);
    await ledger.afterMore(4);
    await setTimeout(delayMs);
    await server.end("SIGKILL");
    // No writer had stopped for another reason.
    for (const error of await writing) expect(error).toBeInstanceOf(TypeError);
    server = await serve("--no-worker");
    await ledger.expectNothingLost(server);
  }
  // Kills fell both before a commit, and between a commit and its reply.
  expect(ledger.tally.cutAndAbsent).toBeGreaterThan(0);
  expect(ledger.tally.cutButStored).toBeGreaterThan(0);
  await ledger.expectRecount(server);
});
