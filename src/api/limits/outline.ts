import {
  type DefinitionNode,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  Kind,
  type SelectionSetNode,
} from "graphql";
import { groupBy } from "../../lib/collections.ts";
import { count, type Limits, pastLimit } from "./limits.ts";

/** A field of the reply. Those that are written more than once under one name are one, as in execution. */
export interface OutlinedField {
  node: FieldNode;
  children: OutlinedField[];
}

/** Each definition's fields, with fragments spread. It ends at the first limit, so it is safe before validation. */
export function outline(document: DocumentNode, limits: Limits): Map<DefinitionNode, OutlinedField[]> {
  const fragments = new Map<string, FragmentDefinitionNode>();
  for (const node of document.definitions)
    if (node.kind === Kind.FRAGMENT_DEFINITION) fragments.set(node.name.value, node);
  const used = new Set<DefinitionNode>();
  let [fields, aliases] = [0, 0];

  /** Unknown fragments and cycles are left for validation to name. */
  const flatten = ({ selections }: SelectionSetNode, within: DefinitionNode[]): Written[] =>
    selections.flatMap((node) => {
      if (++fields > limits.fields) throw pastLimit(`A query may have at most ${count(limits.fields)} fields.`);
      if (node.kind === Kind.FIELD) return { node, within };
      if (node.kind === Kind.INLINE_FRAGMENT) return flatten(node.selectionSet, within);
      const fragment = fragments.get(node.name.value);
      if (!fragment || within.includes(fragment)) return [];
      if (within.length > limits.depth) throw tooDeep(limits);
      used.add(fragment);
      return flatten(fragment.selectionSet, [...within, fragment]);
    });

  const merge = (written: Written[], depth: number): OutlinedField[] =>
    [...groupBy(written, ({ node }) => (node.alias ?? node.name).value).values()].map((same) => {
      const [{ node }] = same;
      if (depth > limits.depth) throw tooDeep(limits);
      if (node.alias && ++aliases > limits.aliases)
        throw pastLimit(`A query may have at most ${limits.aliases} aliases.`);
      if (node.alias && node.alias.value.length > limits.aliasCharacters) {
        throw pastLimit(`An alias may have at most ${limits.aliasCharacters} characters.`);
      }
      if (same.length > limits.repeats) throw pastLimit(`A query may repeat a field at most ${limits.repeats} times.`);
      const inner = same.flatMap(({ node, within }) => (node.selectionSet ? flatten(node.selectionSet, within) : []));
      return { node, children: merge(inner, depth + 1) };
    });

  const outlines = new Map<DefinitionNode, OutlinedField[]>();
  // A fragment that no operation uses is validated too.
  for (const kind of [Kind.OPERATION_DEFINITION, Kind.FRAGMENT_DEFINITION] as const) {
    for (const node of document.definitions) {
      if (node.kind === kind && !used.has(node)) outlines.set(node, merge(flatten(node.selectionSet, [node]), 1));
    }
  }
  return outlines;
}

/** The most times that one object is asked for `__typename`. */
export function mostTypenames(fields: OutlinedField[]): number {
  const own = fields.filter(({ node }) => node.name.value === "__typename").length;
  return Math.max(own, ...fields.map(({ children }) => mostTypenames(children)));
}

interface Written {
  node: FieldNode;
  within: DefinitionNode[];
}

export function tooDeep({ depth }: Limits) {
  return pastLimit(`A query may have a depth of at most ${depth}.`);
}
