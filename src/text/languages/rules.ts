/** What gistql knows of a language. Words are lower case and in NFC; abbreviations have no final stop. */
export interface LanguageRules {
  /** Abbreviations that come before a name, and so never end a sentence. One that is a lone capital is written so. */
  titles: ReadonlySet<string>;
  /** Abbreviations that come before a number. Elsewhere they are ordinary words. */
  numberLabels: ReadonlySet<string>;
  /** Abbreviations that end a sentence only where one of the openers follows. */
  abbreviations: ReadonlySet<string>;
  /** Words of their own that a legal citation uses as abbreviations, with a capital: the "Mass." of "Mass. App. Ct.". */
  citationWords: ReadonlySet<string>;
  /** What carries a citation on after any short word's stop, such as " v." or " §". As written, with its space. */
  citationTails: RegExp;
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
  /** An opening word such as "However," that can be deleted with no change to what the sentence states. As written. */
  connectives: RegExp;
  /** A pointer in brackets to a figure or a table, with the space before it. As written, with the g flag. */
  crossReferences: RegExp;
  /** An editor's opening label, such as "EXCLUSIVE:". As written. */
  labels: RegExp;
  /** Labels that change how what follows is to be taken, such as "WARNING", and so are no dateline. In lower case. */
  qualifyingLabels: RegExp;
  /** Cities that news is often sent from. One makes a dateline of an opening that could be something else. */
  newsCities: RegExp;
  /** What stands before a surname, as "Mr" does. */
  honorifics: ReadonlySet<string>;
  /** Common ones, where they come first. */
  familyNames: ReadonlySet<string>;
  /** How many capitalized words a person's full name has at least; or Infinity, where capitals do not show a name. */
  wordsInName: number;
  /** "I" and "we". */
  firstPerson: ReadonlySet<string>;
  /** Pronouns for one person, and for several people or things. One that a name follows is an honorific. */
  thirdPerson: ReadonlySet<string>;
  thirdPlural: ReadonlySet<string>;
  /** Whether a common noun can stand for a person, or for several of anything. */
  isPerson(word: string): boolean;
  isPlural(word: string): boolean;
  /** Words after which a name is a place's or a thing's, and no person's. */
  beforePlaces: ReadonlySet<string>;
  /** Words after a noun that go on to say which one is meant. */
  qualifiers: ReadonlySet<string>;
  indefinites: ReadonlySet<string>;
  /** Common verbs that show a clause. */
  finiteVerbs: ReadonlySet<string>;
  /** Words that end a phrase. Without them the stop words do. */
  phraseBreaks?: ReadonlySet<string>;
  /** Words that join two phrases into one, as "of" does. */
  phraseLinks: ReadonlySet<string>;
  /** Whether a word is a verb or an adverb, and so no part of a noun phrase, going by its neighbours as written. */
  breaksPhrase(word: string, before?: string, after?: string): boolean;
  /** Words that judge a thing in a review, and those that reverse them. */
  praise: ReadonlySet<string>;
  complaint: ReadonlySet<string>;
  negators: ReadonlySet<string>;
  /** The cosine that the topical words of two unrelated articles have. It is higher where a word is a syllable. */
  chanceKinship: number;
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
  /** Phrases that point back to something, as "this survey" does. The first group holds the noun. With the g flag. */
  demonstratives: RegExp;
  /** The same for those that only take it as known, as "the survey" does. */
  definites: RegExp;
  /** Words that take the story as begun, such as "the incident" or "also", which are clear after any first sentence. */
  storyWords: RegExp;
  /** What shows that the line above a list changes the sense of its items, or introduces them. */
  listCues: RegExp;
  /** When something happened. A story's first sentence mostly says. */
  times: RegExp;
  /** How a paper states what it set out to do, and what it found. */
  aims: RegExp;
  findings: RegExp;
  /** What a page or a publication says to its reader about itself, as against what it reports. */
  notices: RegExp[];
  /** The heading of a section that stands beside the main text. */
  asideHeading: RegExp;
  /** The heading of a section that states the main points. */
  keyHeading: RegExp;
  /** The heading of an aside that has sections of its own. */
  appendixHeading: RegExp;
  mail: MailRules;

  speech: SpeechRules;
}

/** What it takes to read talk. Patterns are matched on lower-case words, unless they say otherwise. */
export interface SpeechRules {
  /** Labels such as "Note" or "Price", which stand where a speaker's name would. */
  fields: RegExp;
  /** What a chat or a meeting's software writes for itself, such as "<Media omitted>". */
  events: RegExp;
  /** Sounds such as "um", as they are written in lower case. */
  fillers: ReadonlySet<string>;
  /** Phrases such as "you know", which say nothing between commas. */
  asides: RegExp;
  /** Whether it is a stutter to say a word twice, or a phrase that opens with it. */
  isStutter(word: string): boolean;
  /** Opening words such as "Okay, so", which can be deleted. As written. */
  openings: RegExp;
  /** Greetings and thanks, which a name may follow, and answers that only keep the talk going. With the g flag. */
  greetings: RegExp;
  backChannels: RegExp;
  /** The stop words that talk has and prose has not. */
  stopWords: ReadonlySet<string>;
  numbers: ReadonlySet<string>;
  /** A sum, a measure or a date. */
  amounts: RegExp;
  /** How people settle a thing or take it on, say what they are there for, and show that they are unsure. */
  decisions: RegExp;
  purposes: RegExp;
  hedges: RegExp;
  /** Words that begin a clause where no stop shows it: nearly always, and often. */
  clauseOpeners: RegExp;
  subjects: RegExp;
  /** Words that no clause ends with, besides the joiners. */
  leaners: ReadonlySet<string>;
}

/** How mail is polite, and how it takes back what it said. */
interface MailRules {
  /** These two are matched on text in lower case, with the g flag. Their groups hold the day and the month. */
  dates: RegExp;
  weekdays: RegExp;
  /** The first three letters of each, in order. */
  months: string[];

  // These are matched on lower-case words, with a space between them.
  /** A whole sentence that says nothing, such as "I hope you are well." */
  courtesies: RegExp;
  /** Words that announce a change, and those that call something off. With the g flag. */
  changes: RegExp;
  cancellations: RegExp;
  /** What ends the words before a value that no longer holds: "instead of". */
  formerly: RegExp;
}

export const NOTHING = /(?!)/;

const NO_SPEECH: SpeechRules = {
  fields: NOTHING,
  events: NOTHING,
  fillers: new Set(),
  asides: NOTHING,
  isStutter: () => false,
  openings: NOTHING,
  greetings: /(?!)/g,
  backChannels: /(?!)/g,
  stopWords: new Set(),
  numbers: new Set(),
  amounts: /\d/,
  decisions: NOTHING,
  purposes: NOTHING,
  hedges: NOTHING,
  clauseOpeners: NOTHING,
  subjects: NOTHING,
  leaners: new Set(),
};

/** Whatever is left out matches nothing. */
export function defineRules(rules: Partial<LanguageRules>): LanguageRules {
  const none = new Set<string>();
  return {
    titles: none,
    numberLabels: none,
    abbreviations: none,
    citationWords: none,
    citationTails: /^ [§¶]/,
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
    connectives: NOTHING,
    crossReferences: NOTHING,
    labels: NOTHING,
    qualifyingLabels: NOTHING,
    newsCities: NOTHING,
    honorifics: none,
    familyNames: none,
    wordsInName: Infinity,
    firstPerson: none,
    thirdPerson: none,
    thirdPlural: none,
    isPerson: () => false,
    isPlural: () => false,
    beforePlaces: none,
    qualifiers: none,
    indefinites: none,
    finiteVerbs: none,
    phraseLinks: none,
    breaksPhrase: () => false,
    praise: none,
    complaint: none,
    negators: none,
    chanceKinship: 0.05,
    hasDottedOrdinals: false,
    starters: NOTHING,
    continuers: NOTHING,
    dangling: NOTHING,
    pronouns: NOTHING,
    demonstratives: /(?!)/g,
    definites: /(?!)/g,
    storyWords: NOTHING,
    listCues: NOTHING,
    times: NOTHING,
    aims: NOTHING,
    findings: NOTHING,
    notices: [],
    asideHeading: NOTHING,
    keyHeading: NOTHING,
    appendixHeading: NOTHING,
    mail: {
      dates: NOTHING,
      weekdays: NOTHING,
      months: [],
      courtesies: NOTHING,
      changes: NOTHING,
      cancellations: NOTHING,
      formerly: NOTHING,
    },
    speech: NO_SPEECH,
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

/** Matches a text that holds one of these comma-separated phrases anywhere. */
export function holds(phrases: string, flags = ""): RegExp {
  return new RegExp(`(?<=^| )(?:${alternatives(phrases)})(?= |$)`, `u${flags}`);
}

/** Matches a written text that opens with one of these comma-separated patterns, and the space after it. */
export function writtenOpening(patterns: string): RegExp {
  return new RegExp(`^(?:${alternatives(patterns)}) `, "u");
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
