import { setTimeout } from "node:timers/promises";
import { GistqlError } from "../../errors.ts";
import { LlmFailure } from "../../explain/review/failure.ts";

export type Outcome<Value> = { value: Value; failure?: undefined } | { value?: undefined; failure: string };
export type Attempt = <Value>(call: () => Promise<Value>) => Promise<Outcome<Value>>;

const RATE_LIMIT = { tries: 3, longestWaitSeconds: 60 };

/** Makes one run's calls. A failure is a result, to be counted, unless it shows that no call can work. */
export function startAttempts(): Attempt {
  let hasWorked = false;
  return async (call) => {
    for (let tries = 1; ; tries++) {
      try {
        const value = await call();
        hasWorked = true;
        return { value };
      } catch (error) {
        if (!(error instanceof GistqlError)) throw error;
        const { isSetup, retryAfterSeconds } = error instanceof LlmFailure ? error.traits : {};
        if (isSetup && !hasWorked) throw error;
        if (retryAfterSeconds === undefined || tries === RATE_LIMIT.tries) return { failure: error.message };
        await setTimeout(1000 * Math.min(retryAfterSeconds, RATE_LIMIT.longestWaitSeconds));
      }
    }
  };
}
