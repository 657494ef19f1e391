export const FORMATS = ["PLAIN", "MARKDOWN", "HTML", "PDF", "DOCX"] as const;

export type Format = (typeof FORMATS)[number];

export function isBinary(format?: Format | null): format is "PDF" | "DOCX" {
  return format === "PDF" || format === "DOCX";
}
