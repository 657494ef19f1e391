import { inPageWords } from "../api/page-words.ts";

export function Notes({ notes }: { notes: { code: string; message: string }[] }) {
  return notes.map(({ code, message }) => (
    <p key={code} className="note" role="note">
      {inPageWords(message)}
    </p>
  ));
}
