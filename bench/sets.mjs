/**
 * The reference sets, each with its cap in words. Constants are fitted on the first `fitted` clusters of a set, which are
 * 70% of it. The rest are held out: check no change on them, and score them only to report.
 */
export const SETS = {
  cnndm: { fitted: 170, words: 70 },
  multinews: { fitted: 175, words: 250 },
  opinosis: { fitted: 36, words: 25 },
  govreport: { fitted: 44, words: 500 },
  vnds: { fitted: 280, words: 50 },
  abmusu: { fitted: 140, words: 250 },
  vims: { fitted: 210, words: 250 },
};

/** Further sets that only the fitting uses, divided in the same way. */
export const OTHER_SETS = {
  reviews: { fitted: 70, words: 60 },
  "wcep-one-article": { fitted: 175 },
};
