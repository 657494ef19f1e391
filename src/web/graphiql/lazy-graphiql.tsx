import { useLoaded } from "../api/use-loaded.ts";
import { Problem } from "../parts/problem.tsx";

/** GraphiQL is many times the size of the rest of the page. */
const loadExplorer = () => import("./explorer.tsx");

export function LazyGraphiql() {
  const { value, error } = useLoaded(loadExplorer);
  if (value) return <value.Explorer />;
  return (
    <div className="page">
      {/* A browser remembers that a module failed, until the page is loaded again. */}
      <Problem title="Cannot load GraphiQL" error={error} onRetry={() => location.reload()} />
      {!error && (
        <p className="waiting" role="status">
          <span className="spinner" /> Loading GraphiQL…
        </p>
      )}
    </div>
  );
}
