/** Hard-wraps each paragraph, as a mail client would. */
export function wrap(text, columns, lineEnd = "\n") {
  const line = new RegExp(`(.{1,${columns}}|\\S+)(?: |$)`, "g");
  const wrapped = text.split("\n").map((paragraph) => Array.from(paragraph.matchAll(line), (match) => match[1]));
  return wrapped.map((lines) => lines.join(lineEnd)).join(lineEnd);
}
