import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { TaskRunner } from "../../src/engine/task-runner.ts";

it("lets the event loop turn between light tasks that add up, and keeps their order", async () => {
  // Each task then seems slow, on any machine.
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 10));
  onTestFinished(() => clock.mockRestore());
  const [tasks, places, ended] = [new TaskRunner(), [...Array(20).keys()], []];
  const runs = places.map((at) => tasks.run(false, "split", [{ text: "Rain fell." }]).then(() => ended.push(at)));
  await setImmediate();
  expect(ended.length).toBeGreaterThan(0);
  expect(ended.length).toBeLessThan(10);
  await Promise.all(runs);
  expect(ended).toEqual(places);
});
