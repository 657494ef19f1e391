// Markup as a tree: HTML as a browser parses it, and the XML of office files and books.
import { DOMParser } from "linkedom";
import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import { GistqlError } from "../../lib/errors.ts";
import { MAX_NESTING } from "./formats.ts";

/** As much of the DOM as the readers use. The project is compiled without a browser's types. */
export interface DomNode {
  nodeType: number;
  nodeName: string;
  textContent: string;
  outerHTML: string;
  ownerDocument: DomDocument;
  parentNode: DomNode | null;
  nextSibling: DomNode | null;
  previousElementSibling: DomNode | null;
  childNodes: DomNode[];
  children: DomNode[];
  attributes: { name: string; value: string }[];
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  querySelector(selectors: string): DomNode | null;
  querySelectorAll(selectors: string): DomNode[];
  closest(selectors: string): DomNode | null;
  contains(node: DomNode): boolean;
  matches(selectors: string): boolean;
  append(node: DomNode | string): void;
  before(node: DomNode | string): void;
  remove(): void;
}

export interface DomDocument extends DomNode {
  createElement(name: string): DomNode;
  createComment(text: string): DomNode;
}

export const NODE = { element: 1, text: 3, comment: 8 };

export const namesIn = (list: string) => new Set(list.split(/\s+/));

/** Scripts, and what a browser shows only when it cannot show the element itself. */
const NEVER_SHOWN = namesIn("script noscript noembed noframes iframe svg datalist");
const REACT_BOUNDARY = /^(?:\$[?!]?|\/\$)$/;
/** The most that the parser supplies for the shortest page: html, head, body, and a table's parts. */
const IMPLIED_ELEMENTS = 8;

/** parse5 follows the HTML standard, and its tree is copied to linkedom's, which has the DOM that Readability needs. */
export function parseDom(html: string): DomDocument {
  const page = new DOMParser().parseFromString("", "text/html") as unknown as DomDocument;
  const copy = (from: DefaultTreeAdapterTypes.ParentNode, to: DomNode, depth: number) => {
    for (const node of from.childNodes) {
      if (defaultTreeAdapter.isTextNode(node)) to.append(node.value);
      if (defaultTreeAdapter.isCommentNode(node) && REACT_BOUNDARY.test(node.data))
        to.append(page.createComment(node.data));
      if (!defaultTreeAdapter.isElementNode(node)) continue;
      // Readability takes a title from JSON-LD.
      if (NEVER_SHOWN.has(node.tagName) && !node.attrs.some(({ value }) => value === "application/ld+json")) continue;
      checkNesting(depth);
      const isShadowRoot = "content" in node && node.attrs.some(({ name }) => name === "shadowrootmode");
      const element = page.createElement(isShadowRoot ? "div" : node.tagName);
      for (const { name, value } of node.attrs) element.setAttribute(name, value);
      to.append(element);
      copy(isShadowRoot ? node.content : node, element, depth + 1);
    }
  };
  copy(parseWithinLimits(html), page, 1);
  return page;
}

/** The parser's time grows with the square of the depth, and it opens unclosed tags again in each later paragraph. */
function parseWithinLimits(html: string): DefaultTreeAdapterTypes.Document {
  let [depth, elements] = [0, 0];
  const onItemPush = () => {
    checkNesting(++depth);
    if (++elements > html.length + IMPLIED_ELEMENTS) {
      throw new GistqlError("LIMIT_EXCEEDED", "leaves too many of its tags unclosed to be read");
    }
  };
  return parse(html, { treeAdapter: { ...defaultTreeAdapter, onItemPush, onItemPop: () => depth-- } });
}

function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) {
    throw new GistqlError("LIMIT_EXCEEDED", `nests its elements more than ${MAX_NESTING} deep, which is the limit`);
  }
}

/** HTML ignores the slash in `<title/>`, so that the element would hold the rest of the page. */
export function fromXhtml(xhtml: string): string {
  return xhtml.replace(/<(?!br\b)([a-z][\w:-]*)(\s[^<>]*)?\/>/gi, "<$1$2></$1>");
}

export function escapeHtml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

export function parseXml(xml: string): DomDocument {
  const root = new DOMParser().parseFromString(xml, "text/xml") as unknown as DomDocument;
  for (let [level, depth] = [root.children, 1]; level.length > 0; depth++) {
    checkNesting(depth);
    level = level.flatMap(({ children }) => children);
  }
  return root;
}

/** Without its prefix, which each file is free to choose. */
export function nameOf({ nodeName }: DomNode): string {
  return localName(nodeName);
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

export function attributeOf(node: DomNode | undefined, name: string): string | undefined {
  return node?.attributes.find((attribute) => localName(attribute.name) === name)?.value;
}

/** The element at the end of a path of names. */
export function childOf(node: DomNode | undefined, ...path: string[]): DomNode | undefined {
  return path.reduce((parent, name) => parent?.children.find((child) => nameOf(child) === name), node);
}

/** The outermost elements of a name. */
export function findAll(node: DomNode | undefined, name: string): DomNode[] {
  return node?.children.flatMap((child) => (nameOf(child) === name ? [child] : findAll(child, name))) ?? [];
}

export function replaceNode(node: DomNode, replacements: (DomNode | string)[]): void {
  for (const replacement of replacements) node.before(replacement);
  node.remove();
}

/** Whether it is such an element, or has one below it. */
export function holds(node: DomNode, selectors: string): boolean {
  return node.matches(selectors) || node.querySelector(selectors) !== null;
}
