import { useState } from "react";
import type { Method, Tokenizer } from "../generated/operations.ts";
import { METHOD_NAMES, METHODS } from "./methods.ts";
import {
  type Change,
  fits,
  MIN_PERCENT,
  type Settings,
  TOKENIZERS,
  UNITS,
  type Unit,
  usualAmount,
} from "./settings.ts";

const MAX_QUERY_LENGTH = 4000;

interface Props {
  settings: Settings;
  /** How many the sources have. */
  sentences: number;
  onChange: Change;
}

export function OptionsBar({ settings, sentences, onChange }: Props) {
  const { method, baseline, query } = settings;
  const { takesQuery } = METHODS[method];
  return (
    <div className="options">
      <Length settings={settings} sentences={sentences} onChange={onChange} />
      {settings.unit === "tokens" && (
        <label className="field">
          <span>Tokenizer</span>
          <select
            value={settings.tokenizer}
            onChange={({ target }) => onChange({ tokenizer: target.value as Tokenizer })}
          >
            {Object.entries(TOKENIZERS).map(([name, label]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      <label className="field">
        <span>Method</span>
        <select value={method} onChange={({ target }) => onChange({ method: target.value as Method })}>
          <MethodOptions />
        </select>
      </label>
      <label className="field">
        <span>Compare with</span>
        <select
          value={baseline ?? ""}
          onChange={({ target }) => onChange({ baseline: (target.value as Method) || undefined })}
        >
          <option value="">Nothing</option>
          <MethodOptions />
        </select>
      </label>
      <label className="field query">
        <span>Query</span>
        <input
          type="search"
          dir="auto"
          maxLength={MAX_QUERY_LENGTH}
          disabled={!takesQuery}
          placeholder={takesQuery ? "A question or topic to focus on" : "Only the coverage methods follow a query"}
          value={takesQuery ? query : ""}
          onChange={({ target }) => onChange({ query: target.value })}
        />
      </label>
    </div>
  );
}

function MethodOptions() {
  return [true, false].map((needsModel) => (
    <optgroup key={String(needsModel)} label={needsModel ? "With a model" : "With no model"}>
      {METHOD_NAMES.filter((name) => !!METHODS[name].needsModel === needsModel).map((name) => (
        <option key={name} value={name}>
          {METHODS[name].label}
        </option>
      ))}
    </optgroup>
  ));
}

function Length({ settings: { unit, amount, isLengthSet }, sentences, onChange }: Props) {
  // What is typed on the way to a valid number is not sent.
  const [invalid, setInvalid] = useState<{ text: string; message: string }>();
  const [typed, setTyped] = useState(Number.NaN);
  const type = ({ value, valueAsNumber, validity, validationMessage }: HTMLInputElement) => {
    setTyped(valueAsNumber);
    setInvalid(validity.valid ? undefined : { text: value, message: validationMessage });
    if (validity.valid) onChange({ amount: valueAsNumber, isLengthSet: true });
  };
  // The number is often typed before its unit is chosen.
  const changeUnit = (unit: Unit) => {
    setInvalid(undefined);
    onChange({ unit, amount: fits(typed, unit) ? typed : usualAmount(unit, sentences), isLengthSet: true });
  };
  return (
    <fieldset
      className="field length"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setInvalid(undefined)}
    >
      <legend>Length</legend>
      <input
        type="number"
        aria-label="Length"
        aria-invalid={!!invalid}
        required
        min={unit === "ratio" ? MIN_PERCENT : 1}
        step={unit === "ratio" ? "any" : 1}
        max={UNITS[unit].most}
        value={invalid?.text ?? amount}
        onChange={({ target }) => type(target)}
      />
      <select aria-label="Unit of length" value={unit} onChange={({ target }) => changeUnit(target.value as Unit)}>
        {Object.entries(UNITS).map(([name, { label }]) => (
          <option key={name} value={name}>
            {name === unit && !isLengthSet ? `${label} at most` : label}
          </option>
        ))}
      </select>
      {invalid?.text && <small role="alert">{invalid.message}</small>}
    </fieldset>
  );
}
