import { inPageWords } from "../api/page-words.ts";

export function Notes({ notes }: { notes: { code: string; message: string }[] }) {
  return notes.map(({ message }) => (
    <p key={message} className="note" role="note">
      {inPageWords(message)}
    </p>
  ));
}
