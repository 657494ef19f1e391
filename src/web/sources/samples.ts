import flood1 from "../../../examples/en/flood-1.txt?raw";
import flood2 from "../../../examples/en/flood-2.txt?raw";
import flood3 from "../../../examples/en/flood-3.txt?raw";
import storm1 from "../../../examples/vi/bao-1.txt?raw";
import storm2 from "../../../examples/vi/bao-2.txt?raw";

export const FLOOD = { "flood-1.txt": flood1, "flood-2.txt": flood2, "flood-3.txt": flood3 };

export const SAMPLES = [
  { label: "Three reports of a flood", language: "en", texts: FLOOD },
  { label: "Hai bản tin về cơn bão", language: "vi", texts: { "bao-1.txt": storm1, "bao-2.txt": storm2 } },
];

export const filesOf = (texts: object) => Object.entries(texts).map(([name, text]) => new File([text], name));
