import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import { GraphQLError } from "graphql";
import type { Caller } from "../../engine/caller.ts";
import { GistqlError } from "../../lib/errors.ts";
import type { Ticket } from "./in-flight.ts";
import { type Limits, pastLimit } from "./limits.ts";
import { CHARACTERS_WORKED_ON, COMPARISONS, tooCostly } from "./prices.ts";

/** The work that one request may begin in one turn of the event loop: some tens of milliseconds. */
const TURN_COST = 5000;
/** The share of a summary's work that comes before its tasks, which pace themselves. */
const PREPARATION = 1 / 10;
/** Less than this is never refused for want of room, so a write that was let in gets its short reply. */
const REPORTED_EVERY = 10_000;

/** Having a path, it passes through execution as it is, so that each of a million fields does not build an error. */
const HALT = new GraphQLError("The request was ended.", { path: [] });

/** What a request has really spent, which for stored documents no estimate can know. It also paces the request. */
export class Meter implements Caller {
  readonly startedAt = performance.now();
  readonly #ending = new AbortController();
  /** Why the request was ended. It then gets that error alone. */
  refusal?: unknown;
  #spent = 0;
  #reported = 0;
  #reviews = 0;
  #turn?: Promise<void>;
  #begunInTurn = 0;

  constructor(
    readonly limits: Limits,
    private readonly ticket: Ticket,
    private readonly isReadOnly: boolean,
  ) {
    // Each task and review that the request waits for listens.
    setMaxListeners(0, this.signal);
  }

  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  end(refusal: unknown): void {
    this.refusal ??= refusal;
    this.#ending.abort(HALT);
  }

  charge(cost: number): void {
    if (this.refusal) throw HALT;
    try {
      this.#spent += cost;
      if (this.#spent > this.limits.cost) throw tooCostly(this.limits);
      if (this.#spent - this.#reported < REPORTED_EVERY) return;
      this.ticket.take("cost", this.#spent - this.#reported);
      this.#reported = this.#spent;
    } catch (refusal) {
      this.end(refusal);
      throw HALT;
    }
  }

  admit(characters: number): Promise<void> | undefined {
    const cost = Math.ceil(characters / CHARACTERS_WORKED_ON);
    this.charge(cost);
    return this.turnFor(cost * PREPARATION)?.then(() => this.charge(0));
  }

  admitSearch(comparisons: number): void {
    this.charge(Math.floor(comparisons / COMPARISONS));
  }

  /** It fails only the field, so the summaries and the other reviews still arrive. */
  admitReview(): void {
    const { reviews } = this.limits;
    if (this.isReadOnly) {
      throw new GistqlError("FORBIDDEN", "This key is read-only, and gets only the reviews that are already cached.");
    }
    if (++this.#reviews > reviews) {
      throw pastLimit(`A request may have at most ${reviews} reviews that are not cached yet. Ask again for the rest.`);
    }
  }

  /** When work of about this cost may begin. Undefined means now, which is all that a small request ever gets. */
  turnFor(cost: number): Promise<void> | undefined {
    if (this.#begunInTurn >= TURN_COST) {
      this.#begunInTurn = 0;
      this.#turn = (this.#turn ?? Promise.resolve()).then(() => setImmediate());
    }
    this.#begunInTurn += cost;
    return this.#turn;
  }
}
