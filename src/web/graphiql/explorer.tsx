import "graphiql/setup-workers/vite";
import "graphiql/style.css";
import { createTransport } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import { useMemo } from "react";
import { access, fetchWithKey } from "../api/access.ts";
import { ENDPOINT } from "../api/request.ts";
import { EXAMPLES } from "./examples.ts";

const TABS = EXAMPLES.map(({ query, variables }) => ({ query, variables: JSON.stringify(variables, null, 2) }));

export function Explorer() {
  const { key } = access.useValue();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new transport makes GraphiQL read the schema again
  const transport = useMemo(
    () =>
      createTransport({
        url: ENDPOINT,
        fetch: fetchWithKey,
        supportedMethods: ["POST"],
        enableIncrementalDelivery: false,
      }),
    [key],
  );
  return (
    <GraphiQL
      transport={transport}
      defaultTabs={TABS}
      // Queries hold users' text, so they last no longer than the key.
      storage={sessionStorage}
      forcedTheme="system"
      showPersistHeadersSettings={false}
    />
  );
}
