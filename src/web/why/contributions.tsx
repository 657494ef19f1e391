import type { ExplainedFragment } from "../generated/operations.ts";
import { signed } from "../parts/format.ts";
import { FEATURES } from "./features.ts";

/** The parts of a score, as bars either side of zero. */
export function Contributions({ explained: { score, contributions, reason } }: { explained: ExplainedFragment }) {
  if (score === null) return null;
  const parts = contributions
    .filter(({ contribution }) => contribution !== 0)
    .sort((a, b) => b.contribution - a.contribution);
  const sizes = parts.map(({ contribution }) => contribution);
  const [least, most] = [Math.min(0, ...sizes), Math.max(0, ...sizes)];
  const share = (size: number) => `${(100 * size) / (most - least)}%`;
  const decisive = reason.causes.filter((cause) => cause.decisive).map(({ feature }) => feature);

  return (
    <>
      <table className="contributions">
        <caption>What makes up its score</caption>
        <tbody>
          {parts.map(({ feature, value, weight, contribution }) => (
            <tr key={feature} title={`${feature}: ${value.toFixed(2)} × a weight of ${weight.toFixed(3)}`}>
              <th scope="row">
                {FEATURES[feature] ?? feature}
                {decisive.includes(feature) && " ★"}
              </th>
              <td className="track" aria-hidden>
                <span className="zero" style={{ left: share(-least) }} />
                <span
                  className={contribution > 0 ? "bar for" : "bar against"}
                  style={{ marginLeft: share(Math.min(0, contribution) - least), width: share(Math.abs(contribution)) }}
                />
              </td>
              <td className="figure">{signed(contribution)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Score</th>
            <td aria-hidden />
            <td className="figure">{signed(score)}</td>
          </tr>
        </tfoot>
      </table>
      {decisive.length > 0 && <p className="muted">★ Without this feature, it would not be picked.</p>}
    </>
  );
}
