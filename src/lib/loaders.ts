import DataLoader from "dataloader";
import { groupBy, unique } from "./collections.ts";

/**
 * Gathers the calls of one tick into one read, and gives each its own rows. Nothing is kept afterwards, so one loader
 * serves all requests and never answers with what a write has since changed.
 */
export function batchedRows<Key, Row>(
  read: (keys: Key[]) => Promise<Row[]>,
  nameOfKey: (key: Key) => string,
  nameOfRow: (row: Row) => string,
): (key: Key) => Promise<Row[]> {
  const loader = new DataLoader(
    async (keys: readonly Key[]) => {
      const rows = groupBy(await read(unique(keys)), nameOfRow);
      return keys.map((key) => rows.get(nameOfKey(key)) ?? []);
    },
    { cache: false },
  );
  return (key) => loader.load(key);
}

/** The same for a relation with arguments: one read for each set of arguments, over all the parents that share it. */
export function batchedChildren<Args, Row>(
  read: (args: Args, parents: string[]) => Promise<Row[]>,
  parentOf: (row: Row, args: Args) => string,
): (args: Args, parent: string) => Promise<Row[]> {
  const loader = new DataLoader(
    async (calls: readonly { args: Args; parent: string }[]) => {
      const answers = new Map<(typeof calls)[number], Row[]>();
      const groups = [...groupBy(calls, ({ args }) => JSON.stringify(args)).values()];
      await Promise.all(
        groups.map(async (group) => {
          const [{ args }] = group;
          const rows = groupBy(await read(args, unique(group.map(({ parent }) => parent))), (row) =>
            parentOf(row, args),
          );
          for (const call of group) answers.set(call, rows.get(call.parent) ?? []);
        }),
      );
      return calls.map((call) => answers.get(call) ?? []);
    },
    { cache: false },
  );
  return (args, parent) => loader.load({ args, parent });
}
