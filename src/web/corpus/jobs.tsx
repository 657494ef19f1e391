import type { JobKind, JobState } from "../generated/operations.ts";
import { asTime } from "../parts/format.ts";
import type { Corpus } from "./estimates.tsx";

const KINDS: Record<JobKind, string> = { IMPORT: "Import", SUMMARIZE: "Summarize", REENCODE: "Change encoder" };
const STATES: Record<JobState, string> = {
  QUEUED: "Queued",
  RUNNING: "Running",
  DONE: "Done",
  FAILED: "Failed",
  CANCELLED: "Cancelled",
};
const LATEST = 3;

/** Those that have not ended, and the latest few. */
export function Jobs({ jobs }: Pick<Corpus, "jobs">) {
  if (jobs.length === 0) return null;
  return (
    <section className="card across" aria-label="Jobs">
      <h2>Jobs</h2>
      <ul className="jobs">
        {jobs
          .filter(({ finishedAt }, at) => !finishedAt || at < LATEST)
          .map(({ id, kind, state, done, total, failed, failures, waitingFor, createdAt }) => (
            <li key={id}>
              <p className="row">
                <strong>{KINDS[kind]}</strong>
                <span className="muted">{asTime(createdAt)}</span>
                <progress aria-label={KINDS[kind]} value={done} max={total || 1} />
                <span>{`${STATES[state]}: ${done} of ${total}${failed ? `, ${failed} failed` : ""}`}</span>
              </p>
              {waitingFor && <p className="note">{`Waiting: ${waitingFor}`}</p>}
              {failures.map(({ key, message }) => (
                <p key={key} className="muted">
                  <bdi>{key}</bdi>: {message}
                </p>
              ))}
            </li>
          ))}
      </ul>
    </section>
  );
}
