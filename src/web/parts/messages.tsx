import type { ReactNode } from "react";
import { inPageWords } from "../api/page-words.ts";
import { RequestError } from "../api/request.ts";

const LASTING = ["BAD_USER_INPUT", "LIMIT_EXCEEDED", "NOT_FOUND", "FORBIDDEN"];

interface Props {
  title: ReactNode;
  error?: Error;
  onRetry?(): void;
  children?: ReactNode;
}

/** Nothing, unless there is an error. */
export function Problem({ title, error, onRetry, children }: Props) {
  if (!error) return null;
  const mayPass = !(error instanceof RequestError && LASTING.includes(error.code ?? ""));
  return (
    <div className="problem" role="alert">
      <p>
        <strong>{title}:</strong> {error.message}
      </p>
      {onRetry && mayPass && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
      {children}
    </div>
  );
}

export function Notes({ notes }: { notes: { code: string; message: string }[] }) {
  return notes.map(({ message }) => (
    <p key={message} className="note" role="note">
      {inPageWords(message)}
    </p>
  ));
}
