import type { Consultant } from "../explain/review/consult.ts";
import type { Opinion } from "../explain/review/editor.ts";
import { openLanguageModel } from "../explain/review/language-model.ts";
import type { Settings } from "../settings.ts";
import { SharedCalls } from "./shared-calls.ts";
import type { TaskRunner } from "./task-runner.ts";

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
