export function Phrases({ title, phrases }: { title: string; phrases: { text: string }[] }) {
  if (phrases.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul className="row phrases" aria-label={title}>
        {[...new Set(phrases.map(({ text }) => text))].map((text) => (
          <li key={text} dir="auto">
            {text}
          </li>
        ))}
      </ul>
    </>
  );
}
