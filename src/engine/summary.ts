import type { EncoderModel } from "../encoder/encoder.ts";
import { type Explanation, isPick } from "../explain/decisions.ts";
import { type Evidence, NO_EVIDENCE } from "../explain/evidence.ts";
import { localeFor, type MessageContext } from "../explain/locales/locale.ts";
import { reasonText } from "../explain/messages.ts";
import { lazy, range } from "../lib/collections.ts";
import { mapInSlices } from "../lib/yielding.ts";
import { withVectors } from "../summarize/analysis/source.ts";
import { METHODS, type MethodName } from "../summarize/methods.ts";
import type { Score } from "../summarize/scores.ts";
import type { Note } from "../summarize/selection.ts";
import type { Sentence } from "./document.ts";
import { vectorsOf } from "./encoding/vector-cache.ts";
import type { Plan } from "./options.ts";
import type { Estimate } from "./parameters.ts";
import type { Subject } from "./subject.ts";
import type { Job, Tasks } from "./threads/tasks.ts";

/** Up to so many sentences, it takes some tens of milliseconds at most. */
const LIGHT_EVIDENCE = 150;

export interface ScoredSentence {
  summary: Summary;
  sentence: Sentence;
  documentIndex: number;
  explanation: Explanation;
}

export interface Usage {
  encoded: number;
  cached: number;
  milliseconds: number;
}

export interface SummaryParts extends ReturnType<Tasks["select"]> {
  subject: Subject;
  plan: Plan;
  job: Job;
  isHeavy: boolean;
  estimate: Estimate;
  usage: Usage;
}

/** The picks. Whatever else can be asked about them is computed only when it is. */
export class Summary {
  readonly method: MethodName;
  readonly text: string;
  readonly sentences: ScoredSentence[];
  readonly encoder?: EncoderModel;
  readonly parameters?: Estimate;
  readonly notes: Note[];
  readonly usage: Usage;

  constructor(readonly parts: SummaryParts) {
    const { subject, plan, picks } = parts;
    const { usesVectors, parameters } = METHODS[plan.method];
    this.method = plan.method;
    this.text = parts.text;
    this.sentences = picks.map((explanation) => this.#scored(explanation));
    this.encoder = usesVectors ? subject.model : undefined;
    this.parameters = parameters.length > 0 ? parts.estimate : undefined;
    this.notes = parts.notes;
    this.usage = parts.usage;
  }

  get sentenceCount(): number {
    return this.parts.subject.sentences.length;
  }

  /** By its index in the cluster. */
  sentenceAt(index: number): Sentence {
    return this.parts.subject.sentences[index];
  }

  /** Sentences by their indices in the cluster, picked or not. */
  async candidates(indices = range(this.sentenceCount)): Promise<ScoredSentence[]> {
    const { subject, job, isHeavy } = this.parts;
    const explanations = await subject.run(isHeavy, "explain", job, indices);
    // A pick's text depends on its place in the summary.
    const picks = new Map(this.sentences.map((pick) => [pick.explanation.index, pick]));
    return mapInSlices(explanations, (json) => {
      const explanation: Explanation = JSON.parse(json);
      return picks.get(explanation.index) ?? this.#scored(explanation);
    });
  }

  rankedSets(): (Score & { sentences: Sentence[] })[] | undefined {
    return this.parts.rankedSets?.map(({ members, ...score }) => ({
      ...score,
      sentences: members.map((index) => this.sentenceAt(index)),
    }));
  }

  /** Each feature for every sentence of the cluster. */
  readonly wordFeatures = lazy(() => this.parts.subject.run(this.parts.isHeavy, "wordFeatures", this.parts.job));

  /** The same for those that need vectors, which are encoded if the method used none. Null if they would mean nothing. */
  readonly vectorFeatures = lazy(async (): Promise<ReturnType<Tasks["vectorFeatures"]>> => {
    const { subject, job, isHeavy } = this.parts;
    if (subject.unreadDocument()) {
      const nulls = subject.texts.map(() => null);
      return { semantic: nulls, centrality: nulls };
    }
    const encodedJob = job.source.vectors
      ? job
      : { ...job, source: withVectors(job.source, vectorsOf(await subject.embed(subject.texts))) };
    return subject.run(isHeavy, "vectorFeatures", encodedJob);
  });

  /** It chooses again for each feature, so it leaves the main thread sooner than a selection. */
  readonly evidence = lazy(() => {
    const { subject, job, isHeavy } = this.parts;
    return subject.run(isHeavy || this.sentenceCount > LIGHT_EVIDENCE, "evidence", job);
  });

  async evidenceFor(explanation: Explanation): Promise<Evidence> {
    const evidence = isPick(explanation) ? (await this.evidence()).ofPicks.get(explanation.index) : undefined;
    return evidence ?? NO_EVIDENCE;
  }

  /** Adds the sentence and its document to something that names one by its index in the cluster. */
  readonly locate = <Item extends { index: number }>(item: Item) => {
    const { sentences, documentIndices } = this.parts.subject;
    return { ...item, sentence: sentences[item.index], documentIndex: documentIndices[item.index] };
  };

  async reasonText(explanation: Explanation, language = "en"): Promise<string> {
    return reasonText(explanation, this.context(language), await this.evidenceFor(explanation));
  }

  context(language: string): MessageContext {
    const locale = localeFor(language);
    const { sentences, documentIndices, documents, texts } = this.parts.subject;
    const documentOf = (index: number) => documentIndices[index] + 1;
    const nameOf = (index: number) =>
      locale.sentence(sentences[index].index + 1, documents.length > 1 ? documentOf(index) : undefined);
    return {
      locale,
      nameOf,
      documentOf,
      textOf: (index) => texts[index],
    };
  }

  #scored(explanation: Explanation): ScoredSentence {
    const { sentence, documentIndex } = this.locate({ index: explanation.index });
    return { summary: this, sentence, documentIndex, explanation };
  }
}
