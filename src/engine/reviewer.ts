import { SharedCalls } from "../lib/shared-calls.ts";
import { openLanguageModel } from "../llm/client.ts";
import type { Consultant } from "../llm/prompt.ts";
import type { Opinion } from "../llm/review.ts";
import type { Settings } from "./settings.ts";
import type { TaskRunner } from "./threads/task-runner.ts";

export interface Reviewer extends Consultant {
  calls: SharedCalls<Opinion>;
}

/** Up to so many sentences, ranking them all takes some tens of milliseconds at most. */
const LIGHT_RANKING = 150;

/** Undefined where no language model is configured. */
export function openReviewer({ llm }: Settings, tasks: TaskRunner): Reviewer | undefined {
  return (
    llm && {
      model: openLanguageModel(llm),
      calls: new SharedCalls(),
      async pick(source, request, signal) {
        const isHeavy = source.documents.flatMap(({ sentences }) => sentences).length > LIGHT_RANKING;
        const { picks } = await tasks.until(signal)(isHeavy, "select", { source, request }, "PICKED");
        return picks.map(({ index }) => index);
      },
    }
  );
}
