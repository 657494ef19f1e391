import { z } from "zod";
import { unique } from "../../lib/collections.ts";
import { objectIn } from "../../llm/endpoint.ts";
import { LlmFailure, malformed } from "../../llm/errors.ts";
import { ABOUT_CONTEXT, type Consultant, consult } from "../../llm/prompt.ts";
import { summaryFrom } from "../outside-system.ts";
import type { Trial } from "../trial.ts";

export const LLM = "LLM";

/** Under a cap the model ranks enough sentences of this length to fill it, since it cannot count words. */
const SHORT_SENTENCE_WORDS = 12;

const answerSchema = z.object({ sentences: z.array(z.coerce.number()) });

/** The model names sentence numbers, the best first. They are cut to the budget as any other system's ranking is. */
export async function llmBaseline(consultant: Consultant, trial: Trial) {
  const { source, analysis, protocol } = trial;
  const isCap = protocol.unit === "words";
  const wanted = isCap ? Math.ceil(protocol.amount / SHORT_SENTENCE_WORDS) + 1 : protocol.amount;
  const count = Math.min(wanted, analysis.sentences.length);
  const use = isCap ? ` They will be taken in your order, while they fit in ${protocol.amount} words.` : "";
  const { content, wasShown, shown } = await consult(consultant, {
    instructions: `You are a professional editor. ${ABOUT_CONTEXT}
Choose ${count} of its sentences, which together summarize the source best, with the least repetition.${use}
Answer with one JSON object and nothing else: its "sentences" is the list of their numbers, the most important first.`,
    context: { source: { documents: source.documents } },
    properties: () => ({
      sentences: {
        type: "array",
        items: { type: "integer", minimum: 1, maximum: analysis.sentences.length },
        minItems: 1,
        maxItems: count,
      },
    }),
  });
  const named = objectIn(content, answerSchema)?.sentences;
  if (!named) throw malformed();
  const indices = unique(named.map((number) => number - 1));
  const ranking = indices.filter(wasShown).map((index) => analysis.sentences[index].text);
  if (ranking.length === 0) throw new LlmFailure("named no sentence that it was shown");
  return {
    sentences: summaryFrom({ ranking }, trial),
    isCut: Boolean(shown),
    unknown: indices.length - ranking.length,
  };
}
