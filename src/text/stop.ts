/** A run of stops, with a little of the text on each side in NFC. */
export interface Stop {
  marks: string;
  closers: string;
  /** Since the sentence began, as far as the context reaches. */
  before: string;
  after: string;
  sentenceOpensInLowerCase: boolean;
}
