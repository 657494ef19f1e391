interface Props {
  /** What is paged, in the plural. */
  noun: string;
  page: number;
  size: number;
  total: number;
  onTurn(page: number): void;
}

/** Nothing, if all fits one page. */
export function Pager({ noun, page, size, total, onTurn }: Props) {
  if (total <= size && page === 0) return null;
  const end = Math.min(total, (page + 1) * size);
  const [from, to, of] = [page * size + 1, end, total].map((number) => number.toLocaleString("en"));
  // A disabled button would drop the keyboard's focus.
  const turn = (label: string, target: number, isPossible: boolean) => (
    <button type="button" aria-disabled={!isPossible} onClick={() => isPossible && onTurn(target)}>
      {label}
    </button>
  );
  return (
    <nav className="pager" aria-label={`Pages of ${noun}`}>
      {turn("Previous", page - 1, page > 0)}
      <span>{`${from}–${to} of ${of} ${noun}`}</span>
      {turn("Next", page + 1, end < total)}
    </nav>
  );
}
