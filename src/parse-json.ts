/** Undefined if it is not JSON. The parser's error would quote the text, and a server's reply may quote the request. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
