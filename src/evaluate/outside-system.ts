import { basename, parse } from "node:path";
import { z } from "zod";
import { given, textSchema } from "../engine/index.ts";
import { groupBy } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import { analyze } from "../summarize/analysis/analysis.ts";
import { normalize } from "../text/normalize.ts";
import { checkLine, idSchema, type Line } from "./input.ts";
import { PROTOCOL_NAMES, type ProtocolName, pickUnder, type Trial } from "./trial.ts";

const sentencesSchema = z
  .array(textSchema.transform(normalize), "expected a list of sentences")
  .transform((sentences) => sentences.filter(Boolean));

const answerSchema = z
  .object({
    file: z.string().nullish(),
    id: idSchema,
    protocol: z.enum(PROTOCOL_NAMES, `expected ${PROTOCOL_NAMES.join(" or ")}`).nullish(),
    sentences: sentencesSchema.nullish(),
    ranking: sentencesSchema.nullish(),
  })
  .refine((answer) => given(answer, ["sentences", "ranking"]).length === 1, {
    error: "give exactly one of sentences and ranking",
    path: ["sentences"],
  });

/** Another system's summary of a cluster, or its ranking of the sentences. */
export type Answer = z.output<typeof answerSchema> & { line: string };

export interface OutsideSystem {
  name: string;
  answers: Answer[];
}

export function readOutsideSystem(name: string, lines: Line[]): OutsideSystem {
  return { name, answers: lines.map((line) => ({ ...checkLine(answerSchema, line), line: line.name })) };
}

/** An answer for each cluster, or none at all: a mean over some of the clusters would compare with nothing. */
export function answersFor(
  { name, answers }: OutsideSystem,
  path: string,
  protocol: ProtocolName,
  clusters: { id: string; line: string }[],
): Answer[] | undefined {
  const names = [path, basename(path), parse(path).name];
  const byId = groupBy(
    answers.filter((answer) => names.includes(answer.file ?? path) && (answer.protocol ?? protocol) === protocol),
    ({ id }) => id,
  );
  if (byId.size === 0) return undefined;
  const seen = new Set<string>();
  return clusters.map(({ id, line }) => {
    const refuse = (problem: string, where = line) => new GistqlError("BAD_USER_INPUT", problem, where);
    const [answer, second] = byId.get(id) ?? [];
    const wanted = `summary of id ${JSON.stringify(id)} under the protocol "${protocol}"`;
    if (seen.has(id)) throw refuse(`the id ${JSON.stringify(id)} is used twice, so ${name} cannot be matched by it`);
    if (!answer) throw refuse(`${name} has no ${wanted}`);
    if (second) throw refuse(`is a second ${wanted}`, second.line);
    seen.add(id);
    return answer;
  });
}

/** A summary stands as it is. A ranking is cut to the budget as a baseline's is, and put in the source's order. */
export function summaryFrom({ sentences, ranking }: Pick<Answer, "sentences" | "ranking">, trial: Trial): string[] {
  if (!ranking) return sentences ?? [];
  const ranked = analyze({ documents: [{ title: "", language: "und", sentences: ranking }] });
  const texts = trial.analysis.sentences.map(({ text }) => text);
  return pickUnder(ranked, "LEAD", trial)
    .picks.map((index) => ranking[index])
    .sort((a, b) => texts.indexOf(a) - texts.indexOf(b));
}
