import { type SyntheticEvent, useState } from "react";
import { access, setKey } from "../api/access.ts";

const focus = (input: HTMLInputElement | null) => input?.focus();

export function KeyForm() {
  const wasWrong = access.useValue().key !== "";
  const [typed, setTyped] = useState("");
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    setKey(typed);
  };
  return (
    <form className="card key-form" onSubmit={submit}>
      <h2>This server needs an API key</h2>
      <p className="muted">
        Ask whoever runs it for one from <code>GISTQL_API_KEYS</code> or <code>GISTQL_READ_KEYS</code>. It is kept for
        this tab only.
      </p>
      {wasWrong && (
        <p className="problem" role="alert">
          The server did not accept that key.
        </p>
      )}
      <label className="field">
        <span>API key</span>
        <input
          ref={focus}
          type="password"
          autoComplete="off"
          required
          pattern="[!-~]+"
          title="A key has only ASCII letters, digits and signs, with no spaces."
          value={typed}
          onChange={({ target }) => setTyped(target.value.trim())}
        />
      </label>
      <button type="submit" className="primary">
        Use key
      </button>
    </form>
  );
}
