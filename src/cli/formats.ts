import { InvalidArgumentError } from "commander";
import { CORPUS_FORMATS, FORMATS, type Format, formatOfPath, type ListFormat } from "../text/formats/formats.ts";

export const parseFormat = parserAmong(FORMATS);
export const parseCorpusFormat = parserAmong(CORPUS_FORMATS);

/** Takes a format's name or one of its extensions. */
function parserAmong<Name extends Format | ListFormat>(formats: readonly Name[]) {
  return (name: string): Name => {
    const format = formats.find((known) => known === name.toUpperCase()) ?? formatOfPath(`file.${name}`, formats);
    if (!format) throw new InvalidArgumentError(`Choose from ${formats.join(", ").toLowerCase()}.`);
    return format;
  };
}
