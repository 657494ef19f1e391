import { GistqlError } from "../../lib/errors.ts";
import { count, type Limits, megabytes } from "./limits.ts";

export type Load = Limits["inFlight"];

/** A request's part of the load. */
export interface Ticket {
  /** Throws OVERLOADED if there is no room. */
  take(unit: keyof Load, amount: number): void;
  release(): void;
}

/** A request may always take this share of a limit, so that large ones cannot shut out the small. */
const SMALL_SHARE = 1 / 500;

const NAMES: Record<keyof Load, (limit: number) => string> = {
  requests: (limit) => `${count(limit)} requests`,
  bytes: (limit) => `${megabytes(limit)} of requests`,
  cost: (limit) => `a cost of ${count(limit)}`,
};

/** The work that has been let in and has not ended. */
export class InFlight {
  readonly load: Load = { requests: 0, bytes: 0, cost: 0 };

  enter(limits: Load): Ticket {
    const { load } = this;
    const own: Load = { requests: 0, bytes: 0, cost: 0 };
    const take: Ticket["take"] = (unit, amount) => {
      if (load[unit] + amount > limits[unit] && own[unit] + amount > limits[unit] * SMALL_SHARE) {
        const problem = `The server is at its limit of ${NAMES[unit](limits[unit])} in flight. Try again shortly.`;
        throw new GistqlError("OVERLOADED", problem);
      }
      load[unit] += amount;
      own[unit] += amount;
    };
    take("requests", 1);
    return {
      take,
      release() {
        for (const unit of ["requests", "bytes", "cost"] as const) load[unit] -= own[unit];
      },
    };
  }
}
