/** Whoever waits for a summary, where it must not take more than its share. */
export interface Caller {
  /** Aborts when the answer is no longer wanted. */
  readonly signal: AbortSignal;
  /** Asked before so many characters are summarized. It may refuse, or let others go first. */
  admit(characters: number): Promise<void> | undefined;
  /** Asked before a method compares so many pairs of sentences, or does as much work. It may refuse. */
  admitSearch(comparisons: number): void;
  /** Asked before a language model is called. It may refuse. */
  admitReview(): void;
}
