import { access, forgetKey } from "../api/access.ts";
import icon from "../icon.svg";
import { linkTo, type View } from "./route.ts";

const VIEWS: [View, string][] = [
  ["summarize", "Summarize"],
  ["corpora", "Corpora"],
  ["graphiql", "GraphiQL"],
];

export function Header({ view }: { view: View }) {
  const { key, isRefused } = access.useValue();
  return (
    <header className="masthead">
      <h1>
        <img src={icon} alt="" width="26" height="26" />
        <span>gistql</span>
      </h1>
      <nav aria-label="Views">
        {VIEWS.map(([name, label]) => (
          <a key={name} href={linkTo(name)} aria-current={name === view ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {key && !isRefused && (
        <button type="button" className="quiet" onClick={forgetKey}>
          Forget key
        </button>
      )}
    </header>
  );
}
