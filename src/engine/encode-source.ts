import { type Source, titlesOf, withVectors } from "../summarize/analysis/source.ts";
import { MAX_WITHOUT_SHORTLIST } from "../summarize/coverage/shortlist.ts";
import { METHODS } from "../summarize/methods.ts";
import { type Embedded, vectorsOf } from "./encoding/vector-cache.ts";
import type { Plan } from "./options.ts";
import type { Subject } from "./subject.ts";
import type { Job } from "./threads/tasks.ts";

/** The job's source, with the vectors that the method uses. */
export async function sourceFor(
  subject: Subject,
  plan: Plan,
  unencoded: Job,
): Promise<{ source: Source; embedded?: Embedded }> {
  const { method, query } = plan;
  const { usesVectors, takesQuery } = METHODS[method];
  if (!usesVectors) return { source: unencoded.source };

  const shortlist = await shortlistFor(subject, plan, unencoded);
  const texts = shortlist?.map((index) => subject.texts[index]) ?? subject.texts;
  const titles = takesQuery ? titlesOf(subject.source.documents) : [];
  const embedded = await subject.embed([...texts, ...titles].concat(query ?? []));
  const all = vectorsOf(embedded);
  return {
    embedded,
    source: {
      ...withVectors(subject.source, all.slice(0, texts.length), shortlist),
      titleVectors: all.slice(texts.length, texts.length + titles.length),
      query: query ? { text: query, vector: all.at(-1) } : undefined,
    },
  };
}

/**
 * The other methods are defined over every sentence. A query's answer may have none of its words, so no shortlist by
 * words could be trusted to hold it.
 */
function shortlistFor(subject: Subject, plan: Plan, unencoded: Job): Promise<number[] | undefined> | undefined {
  const mayShortlist = plan.method === "COVERAGE" && plan.shortlist && !plan.query;
  if (!mayShortlist || subject.texts.length <= MAX_WITHOUT_SHORTLIST) return undefined;
  return subject.run(true, "shortlist", unencoded);
}
