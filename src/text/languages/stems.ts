type Stem = (word: string) => string;

const MAX_REMEMBERED = 50_000;
/** V8 keeps a longer word as a view of its sentence, which would then stay in memory. */
const MAX_REMEMBERED_LENGTH = 12;

const memories: Map<string, string>[] = [];
let mayRemember = true;

/** The words are the users' own, so they go when a text must. */
export function forgetStems(): void {
  for (const stems of memories) stems.clear();
}

export function withoutRememberingStems<Result>(work: () => Result): Result {
  mayRemember = false;
  try {
    return work();
  } finally {
    mayRemember = true;
  }
}

/** Most of a text's words were in earlier texts too. */
export function remembering(stem: Stem): Stem {
  const stems = new Map<string, string>();
  memories.push(stems);
  return (word) => {
    const known = stems.get(word);
    if (known !== undefined) return known;
    const found = stem(word);
    if (stems.size === MAX_REMEMBERED) stems.clear();
    if (mayRemember && word.length <= MAX_REMEMBERED_LENGTH) stems.set(word, found);
    return found;
  };
}

/** A light stemmer. From each list in turn, it takes off the longest ending that leaves `least` letters. */
export function stripping(least: number, ...lists: string[]): Stem {
  const steps = lists.map((endings) =>
    endings
      .trim()
      .split(/\s+/)
      .sort((a, b) => b.length - a.length),
  );
  const strip = (word: string, endings: string[]) => {
    const ending = endings.find((one) => word.endsWith(one) && word.length - one.length >= least);
    return ending ? word.slice(0, -ending.length) : word;
  };
  return (word) => steps.reduce(strip, word);
}

/** The same for a language with accents, which inflections move and queries often lack. Endings are given without them. */
export function strippingAccentsAnd(least: number, ...lists: string[]): Stem {
  const strip = stripping(least, ...lists);
  return remembering((word) => strip(word.normalize("NFD").replace(/[\u0300-\u036f]/g, "")));
}
