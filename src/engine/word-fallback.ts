// What becomes of a summary whose encoder cannot read a document or the query.
import { GistqlError } from "../lib/errors.ts";
import { METHODS } from "../summarize/methods.ts";
import type { Note } from "../summarize/selection.ts";
import { primaryLanguage } from "../text/languages/index.ts";
import { unreadLanguageOfQuery } from "./encoding/languages.ts";
import type { Plan } from "./options.ts";
import type { Subject } from "./subject.ts";

/** COVERAGE then goes by words, and says so. The other methods are defined by their vectors, and are refused. */
export function withWordFallback(subject: Subject, plan: Plan, field: string): { plan: Plan; notes: Note[] } {
  const unread = METHODS[plan.method].usesVectors && unreadPart(subject, plan);
  if (!unread) return { plan, notes: [] };
  const cause = `${subject.model.name} cannot read ${unread}`;
  if (plan.method !== "COVERAGE") {
    const remedy = "use a multilingual encoder, or COVERAGE, which can go by words";
    throw new GistqlError("BAD_USER_INPUT", `${plan.method} needs vectors, but ${cause}; ${remedy}`, field);
  }
  const message = `The encoder ${cause}, so the sentences were picked by their words, with LEXICAL_COVERAGE.`;
  return { plan: { ...plan, method: "LEXICAL_COVERAGE" }, notes: [{ code: "UNSUPPORTED_LANGUAGE", message }] };
}

function unreadPart(subject: Subject, { query }: Plan): string | undefined {
  const unread = subject.unreadDocument();
  if (unread) {
    const which = subject.documents.length > 1 ? `document ${unread.documentIndex + 1}` : "the document";
    return describe(which, unread.language);
  }
  const language = query && unreadLanguageOfQuery(subject.model, query);
  return language && describe("the query", language);
}

function describe(part: string, language: string): string {
  const name = new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(primaryLanguage(language));
  return name && language !== "und" ? `${part}, which seems to be in ${name}` : `the language of ${part}`;
}
