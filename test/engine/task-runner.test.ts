import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { callerUntil } from "../../src/engine/caller.ts";
import { TaskRunner } from "../../src/engine/threads/task-runner.ts";

it("lets the event loop turn between light tasks that add up, and keeps their order", async () => {
  // Each task then seems slow, on any machine.
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 10));
  onTestFinished(() => clock.mockRestore());
  const [tasks, places, ended] = [new TaskRunner(), [...Array(20).keys()], []];
  const runs = places.map((at) => tasks.split([{ text: "Rain fell." }], false).then(() => ended.push(at)));
  await setImmediate();
  expect(ended.length).toBeGreaterThan(0);
  expect(ended.length).toBeLessThan(10);
  await Promise.all(runs);
  expect(ended).toEqual(places);
});

it.each([true, false])("drops the tasks of a caller who has left, and no other's (heavy: %s)", async (isHeavy) => {
  const [tasks, leaving, documents] = [new TaskRunner(), new AbortController(), [{ text: "Rain fell. ".repeat(5000) }]];
  onTestFinished(() => tasks.close());
  const { signal } = callerUntil(leaving.signal);
  const abandoned = Array.from({ length: 1000 }, () =>
    tasks.split(documents, isHeavy, signal).catch((reason) => reason),
  );
  const other = tasks.split([{ text: "Rain fell. It stopped." }], isHeavy);
  // Others are then running, and most still wait.
  await abandoned[0];
  leaving.abort("left");
  expect((await Promise.all(abandoned)).at(-1)).toBe("left");
  expect((await other)[0].spans).toHaveLength(2);
});
