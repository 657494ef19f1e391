interface Props {
  /** What is paged, in the plural. */
  noun: string;
  page: number;
  size: number;
  total: number;
  /** Whether any page can be reached, and not only the next. */
  canJump?: boolean;
  onTurn(page: number): void;
}

const figure = (count: number) => count.toLocaleString("en");

/** Nothing, if all fits one page. */
export function Pager({ noun, page, size, total, canJump, onTurn }: Props) {
  if (total <= size && page === 0) return null;
  const pages = Math.ceil(total / size);
  const rangeOf = (page: number) =>
    `${figure(page * size + 1)}–${figure(Math.min(total, (page + 1) * size))} of ${figure(total)} ${noun}`;
  // A disabled button would drop the keyboard's focus.
  const turn = (label: string, target: number, isPossible: boolean) => (
    <button type="button" aria-disabled={!isPossible} onClick={() => isPossible && onTurn(target)}>
      {label}
    </button>
  );
  return (
    <nav className="pager" aria-label={`Pages of ${noun}`}>
      {turn("Previous", page - 1, page > 0)}
      {canJump ? (
        <select aria-label="Page" value={page} onChange={({ target }) => onTurn(Number(target.value))}>
          {[...Array(pages).keys()].map((other) => (
            <option key={other} value={other}>
              {rangeOf(other)}
            </option>
          ))}
        </select>
      ) : (
        <span>{rangeOf(page)}</span>
      )}
      {turn("Next", page + 1, page + 1 < pages)}
    </nav>
  );
}
