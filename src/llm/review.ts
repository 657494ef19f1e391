// The review of the Hybrid Rank-MMR paper: a model, as an editor, reasons about which of two summaries covers more.
import { z } from "zod";
import { range } from "../lib/collections.ts";
import type { Source } from "../summarize/analysis/source.ts";
import { primaryLanguage } from "../text/languages/index.ts";
import { objectIn } from "./endpoint.ts";
import { malformed } from "./errors.ts";
import { ABOUT_CONTEXT, type Consultant, consult, type Line, type Task } from "./prompt.ts";

const CHOICES = ["A", "B", "TIE"] as const;
export type Choice = (typeof CHOICES)[number];

export interface ReviewNote {
  code: "SOURCE_CUT" | "UNKNOWN_CITATION" | "SAME_SENTENCES";
  message: string;
}

export interface Opinion {
  reasoning: string;
  choice: Choice;
  /** By their indices in the cluster. */
  cited: number[];
  notes: ReviewNote[];
}

const MAX_STEPS = 5;
/** A server that enforces the schema then ends the steps in time for the verdict, at two characters a token. */
const longestStep = (replyTokens: number) => Math.min(800, Math.floor((2 * replyTokens) / MAX_STEPS));

const answerSchema = z.object({
  reasoning: z.union([z.string(), z.array(z.string()).transform((steps) => steps.join("\n"))]),
  verdict: z.string(),
});

export function comparisonOf(source: Source, a: Line[], b: Line[], language: string): Task {
  const tongue = new Intl.DisplayNames("en", { type: "language" }).of(primaryLanguage(language));
  const aim = source.query
    ? 'A reader asked the "query". Decide which summary better covers what the source says about it'
    : "Decide which summary better covers the main points of the source";
  return {
    instructions: `You are a professional editor. ${ABOUT_CONTEXT}
"summaryA" and "summaryB" are two summaries of the source. ${aim}, with the least repetition. Their order and their \
length are no merit. Do not write a summary of your own.
Reason step by step, in at most ${MAX_STEPS} short steps, written in ${tongue}: the points that matter; what A covers \
and misses; what B covers and misses; your conclusion. Cite each sentence that you rely on by its number in square brackets.
Answer with one JSON object and nothing else: first "reasoning", the list of your steps, and then "verdict", which is \
"A", "B" or "TIE".`,
    context: { source, summaries: { summaryA: a, summaryB: b } },
    properties: (replyTokens) => ({
      reasoning: {
        type: "array",
        items: { type: "string", maxLength: longestStep(replyTokens) },
        minItems: 1,
        maxItems: MAX_STEPS,
      },
      verdict: { type: "string", enum: CHOICES },
    }),
  };
}

export async function askEditor(consultant: Consultant, comparison: Task): Promise<Opinion> {
  const { content, sentences, shown, wasShown } = await consult(consultant, comparison);
  const answer = objectIn(content, answerSchema) ?? answerInProse(content);
  const choice = CHOICES.find((known) => known === answer?.verdict.toUpperCase().replace(/SUMMARY|\W/g, ""));
  const reasoning = answer?.reasoning.trim().toWellFormed();
  if (!choice || !reasoning) throw malformed();

  const { text, cited, unknown } = checkCitations(reasoning, wasShown);
  const notes: ReviewNote[] = [];
  if (shown) {
    const message = `The source was too long for the model, which read ${shown.size} of its ${sentences} sentences, those of both summaries among them.`;
    notes.push({ code: "SOURCE_CUT", message });
  }
  if (unknown > 0) {
    const which = unknown === 1 ? "a sentence" : `${unknown} sentences`;
    notes.push({ code: "UNKNOWN_CITATION", message: `The model cited ${which} that it was not shown, marked [?].` });
  }
  return { reasoning: text, choice, cited, notes };
}

/** Such a pair needs no editor. */
export function haveSameSentences(a: Line[], b: Line[]): boolean {
  const [first, second] = [a, b].map((lines) => JSON.stringify(lines.map(({ text }) => text).sort()));
  return first === second;
}

/** Prose counts only if its last line is a plain verdict. Anything looser would be a guess. */
function answerInProse(content: string): z.output<typeof answerSchema> | undefined {
  const lastLine = content.lastIndexOf("\n");
  const [, verdict] = /^\W{0,9}(?:final )?verdict\W+(.*)/i.exec(content.slice(lastLine + 1)) ?? [];
  return verdict && lastLine > 0 ? { reasoning: content.slice(0, lastLine), verdict } : undefined;
}

const NUMBERS = String.raw`\d{1,9}(?: ?(?:[,;–-]|,? and|và) ?\d{1,9})*`;
/** As it was told to cite, or as a model does that forgets: [2], [2, 5], [2-4], sentences 2 and 5. */
const CITATION = new RegExp(String.raw`\[ ?(${NUMBERS}) ?\]|(?<=\b(?:sentences?|câu) )(${NUMBERS})\b`, "gi");
/** A longer range cites only its ends. */
const MAX_RANGE_LENGTH = 10;

/** Writes each citation as [7], and as [?] where the model was shown no such sentence. Indices count from 0. */
export function checkCitations(reasoning: string, wasShown: (index: number) => boolean) {
  const cited = new Set<number>();
  const unknown = new Set<number>();
  const cite = (number: number) => {
    (wasShown(number - 1) ? cited : unknown).add(number - 1);
    return wasShown(number - 1) ? `[${number}]` : "[?]";
  };
  const text = reasoning.replace(CITATION, (_, bracketed, bare) =>
    numbersIn(bracketed ?? bare)
      .map(cite)
      .join(", "),
  );
  return { text, cited: [...cited], unknown: unknown.size };
}

function numbersIn(list: string): number[] {
  return [...list.matchAll(/(\d+)(?: ?[–-] ?(\d+))?/g)].flatMap(([, from, to = from]) => {
    const [first, count] = [Number(from), Number(to) - Number(from) + 1];
    return count > 0 && count <= MAX_RANGE_LENGTH ? range(count).map((step) => first + step) : [first, Number(to)];
  });
}
