import type { ReactNode } from "react";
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
