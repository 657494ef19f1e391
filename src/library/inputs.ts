// The engine checks every input. These only turn what a program finds handy into what the engine takes.
import { z } from "zod";
import { check, type DocumentInput as EngineDocument, instantSchema } from "../engine/input.ts";
import type { DocumentInput } from "./types/documents.ts";

export const offsetsSchema = z.enum(["UTF16", "CODE_POINT", "UTF8"]);

export function timeOf<Other>(time: string | Other, field: string): Date | Other {
  return typeof time === "string" ? new Date(check(instantSchema, time, field)) : time;
}

export function documentsFrom(documents: readonly DocumentInput[]): EngineDocument[] {
  if (!Array.isArray(documents)) return documents as EngineDocument[];
  return documents.map((document, at) =>
    document?.publishedAt
      ? { ...document, publishedAt: timeOf(document.publishedAt, `documents[${at}].publishedAt`) }
      : document,
  );
}
