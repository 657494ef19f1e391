import { Sentence } from "../../src/engine/document.ts";
import { readSubtitles } from "../../src/text/formats/subtitles.ts";
import { splitDocument } from "../../src/text/split-document.ts";
import { readSentence } from "../../src/text/turns/turns.ts";

export function documentOf(source, format?) {
  const { text, ...structure } = format ? readSubtitles(source, format) : { text: source };
  return { text, ...splitDocument({ text, structure: format && structure, isExtracted: Boolean(format) }) };
}

/** Each sentence as [speaker, text as it is read, start time, end time]. */
export function sentencesOf(source, format?) {
  const document = documentOf(source, format);
  return document.spans.map((span, index) => {
    const { speaker, startTime, endTime } = new Sentence(document, index);
    return [speaker, readSentence(document, span), startTime, endTime];
  });
}

export const said = (source, format?) =>
  sentencesOf(source, format).map(([speaker, text]) => (speaker ? `${speaker}|${text}` : text));
