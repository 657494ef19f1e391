/** What gistql knows of a language. Words are lower case and in NFC; abbreviations have no final stop. */
export interface LanguageRules {
  /** Abbreviations that come before a name, and so never end a sentence. One that is a lone capital is written so. */
  titles: ReadonlySet<string>;
  /** Abbreviations that come before a number. Elsewhere they are ordinary words. */
  numberLabels: ReadonlySet<string>;
  /** Abbreviations that end a sentence only where one of the openers follows. */
  abbreviations: ReadonlySet<string>;
  /** Common words which, when capitalized, almost always open a sentence. */
  openers: ReadonlySet<string>;
  /** Words that come before the number of a part of a text, where a stop after the number ends no sentence. */
  partNames: ReadonlySet<string>;
  /** Words that bring in a name or a title, which may open with one of the starters. */
  namingWords: ReadonlySet<string>;
  /** Words that a heading or a list item would not end with. */
  joiners: ReadonlySet<string>;
  /** Verbs that attribute a quotation: "Why?" Lee asked. */
  speechVerbs: ReadonlySet<string>;
  /** Words that close a sentence, in a script with no stops. */
  finalWords: ReadonlySet<string>;
  /** Words that say nothing of a topic. */
  stopWords: ReadonlySet<string>;
  /** Words for the writer and the reader, which a summary seldom uses. */
  personal: ReadonlySet<string>;
  /** The form that a word shares with its inflections. */
  stem(word: string): string;
  /** Signs of a caption, a picture's credit or a byline. Matched on the text as it is written. */
  credits: RegExp[];
  /** A word, as written, that often closes a caption: a day, a year, or a mark such as "(left)". */
  captionEndings: RegExp;
  /** A page's prompt that runs into the text after it. Matched as it is written. */
  runInPrompts: RegExp;
  /** What ties a quotation that closed in a stop to the words after it, in a script with no small letters to show that. */
  quotationTails: RegExp;
  /** It writes "3. Oktober" for "3rd October". */
  hasDottedOrdinals: boolean;

  // These are matched on lower-case words, with a space between them.
  /** Words that start a sentence even where no stop comes before them: an opener with its capital, and one more as written. */
  starters: RegExp;
  /** Opening words that carry a sentence on past a space, in a script with no stops. */
  continuers: RegExp;
  /** Opening words that lean on earlier text. */
  dangling: RegExp;
  /** Those of them that stand for someone or something named there, which is worse than a mere "but". */
  pronouns: RegExp;
  /** What a page or a publication says to its reader about itself, as against what it reports. */
  notices: RegExp[];
  /** The heading of a section that stands beside the main text. */
  asideHeading: RegExp;
  /** The heading of an aside that has sections of its own. */
  appendixHeading: RegExp;
}

export const NOTHING = /(?!)/;

/** Whatever is left out matches nothing. */
export function defineRules(rules: Partial<LanguageRules>): LanguageRules {
  const none = new Set<string>();
  return {
    titles: none,
    numberLabels: none,
    abbreviations: none,
    openers: none,
    partNames: none,
    namingWords: none,
    joiners: none,
    speechVerbs: none,
    finalWords: none,
    stopWords: none,
    personal: none,
    stem: (word) => word,
    credits: [],
    captionEndings: NOTHING,
    runInPrompts: NOTHING,
    quotationTails: NOTHING,
    hasDottedOrdinals: false,
    starters: NOTHING,
    continuers: NOTHING,
    dangling: NOTHING,
    pronouns: NOTHING,
    notices: [],
    asideHeading: NOTHING,
    appendixHeading: NOTHING,
    ...rules,
  };
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.match(/\S+/g));
}

/** Matches a text that opens with one of these comma-separated phrases, which may be patterns. */
export function opensWith(phrases: string): RegExp {
  return new RegExp(`^(?:${alternatives(phrases)})(?: |$)`, "u");
}

/** Matches a heading that is one of these phrases, with or without a section's number. */
export function headingOf(phrases: string): RegExp {
  return new RegExp(`^(?:(?:\\d+|[ivx]+) )*(?:${alternatives(phrases)})$`, "u");
}

/**
 * Matches one of these comma-separated patterns, wherever the words in it were divided. In a script without spaces, that
 * is up to a dictionary which changes with Node's version.
 */
export function spelledAs(patterns: string): RegExp {
  const letterOrClass = /\[[^\]]*\]|[\p{L}\p{M}]/gu;
  return new RegExp(alternatives(patterns).replace(letterOrClass, "(?: ?$&)"), "u");
}

function alternatives(phrases: string): string {
  return phrases.trim().replace(/,\s+/g, "|");
}
