// Makes an HTML tree hold what a browser shows of it: nothing hidden or struck out, and equations as text.
import { getOrCreate } from "../../lib/collections.ts";
import { childOf, type DomDocument, type DomNode, holds, NODE, nameOf, replaceNode } from "./dom.ts";
import { textOfMathMl } from "./math.ts";

const ZERO = /^0(?![.\d])/;
const OFF_SCREEN = /^-\d{4}/;
/** Each property that bears on what is read, with the values that do. */
const PROPERTIES = {
  display: /^none/,
  visibility: /^(?:hidden|collapse)/,
  "mso-hide": /^all/,
  "text-decoration": /line-through/,
  "vertical-align": /^(?:super|sub)/,
  "font-size": ZERO,
  opacity: ZERO,
  height: ZERO,
  "max-height": ZERO,
  overflow: /^hidden/,
  left: OFF_SCREEN,
  top: OFF_SCREEN,
  "text-indent": OFF_SCREEN,
  clip: /^rect\((?:\s*[01](?:px)?\s*,?){4}\)/,
  "clip-path": /^inset\(50%\)/,
};

type Property = keyof typeof PROPERTIES;
const HIDING: Property[] = ["display", "visibility", "mso-hide", "left", "top", "text-indent", "clip", "clip-path"];
/** A value is absent where the declaration undoes an earlier one. Of two for a property, the higher rank holds. */
type Declaration = { property: Property; value?: string; rank: number };
/** By `.class`, `#id` or either with a tag before it, and then by property. */
export type Styles = Map<string, Map<Property, Declaration>>;

const DECLARATION = new RegExp(
  String.raw`(?:^|[;{])\s*(${Object.keys(PROPERTIES).join("|")})(?:-line)?\s*:\s*([^;}]*)`,
  "g",
);
const RANK = { own: 1e8, conditional: 1e9, inline: 2e9, important: 3e9 };
const CLASS_OR_ID = /[.#](?:[\w-]|\\.)+/g;
const SIMPLE_SELECTOR = /^\w*[.#](?:[\w-]|\\.)+$/;

interface CssRule {
  selectorText?: string;
  style?: { cssText: string };
  media?: { mediaText: string };
  cssRules?: Iterable<CssRule>;
}

/**
 * Only a rule with a simple selector, on any screen, can hide text. Any other rule can keep it in sight, since the
 * state of the page and the size of the window are not known.
 */
export function stylesOf(page: DomDocument, sheets: string[], firstRank = 0): Styles {
  const styles: Styles = new Map();
  let order = firstRank;
  const addRules = (rules: Iterable<CssRule>, isConditional: boolean) => {
    for (const { selectorText, style, media, cssRules } of rules) {
      if (!selectorText && cssRules && media?.mediaText !== "print") {
        addRules(cssRules, isConditional || !/^(?:screen|all)?$/.test(media?.mediaText ?? ""));
      }
      const declarations = declarationsIn(style?.cssText ?? "", order++);
      if (!selectorText || declarations.length === 0) continue;
      for (const selector of selectorText.split(",").map((text) => text.trim())) {
        const isSure = !isConditional && SIMPLE_SELECTOR.test(selector);
        const subject = selector.split(/[\s>+~]/).at(-1) ?? "";
        for (const key of isSure ? [selector] : subject.includes("::") ? [] : (subject.match(CLASS_OR_ID) ?? [])) {
          const kept = getOrCreate(styles, key.replaceAll("\\", ""), () => new Map());
          for (const declaration of declarations) {
            if (isSure) cascade(kept, declaration);
            else if (!declaration.value) cascade(kept, { ...declaration, rank: declaration.rank + RANK.conditional });
          }
        }
      }
    }
  };
  for (const css of sheets) {
    // The parser is slow, and most sheets only set colours and sizes.
    if (!/display|visibility|line-through|vertical-align|mso-hide|opacity|clip|:\s*(?:0|-\d{4})/i.test(css)) continue;
    const element = page.createElement("style") as DomNode & { sheet: { cssRules: Iterable<CssRule> } };
    element.textContent = css;
    addRules(element.sheet.cssRules, false);
  }
  return styles;
}

function declarationsIn(css: string, rank: number): Declaration[] {
  return Array.from(css.toLowerCase().matchAll(DECLARATION), ([, name, value]) => ({
    property: name as Property,
    value: PROPERTIES[name as Property].exec(value)?.[0],
    rank: value.includes("!important") ? rank + RANK.important : rank,
  }));
}

function cascade(kept: Map<Property, Declaration>, declaration: Declaration): void {
  if (declaration.rank >= (kept.get(declaration.property)?.rank ?? 0)) kept.set(declaration.property, declaration);
}

function styleOf(node: DomNode, layers: Styles[]): (property: Property) => string | undefined {
  const kept = new Map<Property, Declaration>();
  const names = (node.getAttribute("class")?.split(/\s+/) ?? []).map((name) => `.${name}`);
  names.push(`#${node.getAttribute("id") ?? ""}`);
  for (const key of names.flatMap((name) => [name, node.nodeName.toLowerCase() + name])) {
    for (const styles of layers) for (const declaration of styles.get(key)?.values() ?? []) cascade(kept, declaration);
  }
  for (const declaration of declarationsIn(node.getAttribute("style") ?? "", RANK.inline)) cascade(kept, declaration);
  return (property) => kept.get(property)?.value;
}

/** As Tailwind and Bootstrap show an element on wider screens. */
const SHOWING_CLASS = /:(?:block|flex|grid|inline|table|not-sr-only)|\bd-\w+-(?!none)/;
/** The usual classes for hidden text, whose rules are in a sheet that is not at hand. */
const HIDING_CLASS = /(?:^|\s)(?:hidden|d-none|sr-only|visually-?hidden|screen-reader-text)(?:\s|$)/;
/** With less text than this in sight, a page is waiting for a script to show it. */
const MAX_CHARACTERS_WHILE_LOADING = 100;
const MIN_RATIO_OF_AWAITED_TEXT = 10;

export function render(page: DomDocument, linked: Styles = new Map()): DomDocument {
  const sheets = page.querySelectorAll("style:not([media=print])").map(({ textContent }) => textContent);
  const layers = [linked, stylesOf(page, sheets, RANK.own)];
  const hidden: DomNode[] = [];
  /** What is out of use for now: behind a dialog, or about to fade in. It is often only a decoration. */
  const veiled: DomNode[] = [];
  const lengths = new Map<DomNode, number>();
  /** Gives the length of the text that is not hidden. */
  const visit = (node: DomNode): number => {
    if (node.nodeType === NODE.text) return node.textContent.trim().length;
    if (node.nodeType !== NODE.element || /^(?:HEAD|STYLE|SCRIPT)$/.test(node.nodeName)) return 0;
    if (nameOf(node) === "MATH") return renderEquation(node);
    const style = styleOf(node, layers);
    const state = /^(?:HTML|BODY)$/.test(node.nodeName) ? "shown" : stateOf(node, style);
    for (const name of ["hidden", "aria-hidden", "style"]) node.removeAttribute(name);
    if (style("text-decoration")) {
      node.remove();
      return 0;
    }
    const length = node.childNodes.reduce((sum, child) => sum + visit(child), 0);
    const shift = style("vertical-align");
    if (shift && /^(?:SPAN|FONT|SMALL|A|I|B|EM|STRONG)$/.test(node.nodeName)) wrapContents(node, shift.slice(0, 3));
    if (state === "shown") return length;
    lengths.set(node, length);
    (state === "hidden" ? hidden : veiled).push(node);
    return state === "hidden" ? 0 : length;
  };
  const shown = page.children.reduce((sum, child) => sum + visit(child), 0);

  const lengthOf = (node: DomNode) => lengths.get(node) ?? 0;
  for (const node of veiled) {
    const isPage = holds(node, "main, article") || (lengthOf(node) > shown / 3 && node.querySelector("p, br"));
    if (!isPage) node.remove();
  }
  for (const node of hidden) {
    const isAwaited = shown < MAX_CHARACTERS_WHILE_LOADING && lengthOf(node) > MIN_RATIO_OF_AWAITED_TEXT * shown;
    if (!(isAwaited && holds(node, "main, article, h1"))) node.remove();
  }
  return page;
}

function stateOf(node: DomNode, style: (property: Property) => string | undefined): "shown" | "hidden" | "veiled" {
  const classes = node.getAttribute("class") ?? "";
  const isHidden =
    (node.getAttribute("hidden") ?? "until-found") !== "until-found" ||
    HIDING.some(style) ||
    (style("overflow") && (style("height") || style("max-height"))) ||
    // A container's size of 0 only closes the gaps between its children.
    (style("font-size") && node.children.length === 0) ||
    (node.children.length === 0 && hasNoInk(node.getAttribute("style") ?? "")) ||
    (HIDING_CLASS.test(classes) && !SHOWING_CLASS.test(classes));
  // An equation that is shown as a picture has its MathML hidden beside it.
  if (isHidden) return node.children.length === 1 && childOf(node, "MATH") ? "shown" : "hidden";
  return node.getAttribute("aria-hidden") === "true" || style("opacity") ? "veiled" : "shown";
}

/** Only an element's own style can tell, since its ground may otherwise be set in a sheet that is not at hand. */
function hasNoInk(css: string): boolean {
  const [ink, ground] = [/(?:^|;)color:([^;!]+)/, /(?:^|;)background(?:-color|-image)?:([^;!]+)/].map((pattern) =>
    pattern
      .exec(css.toLowerCase().replace(/\s/g, ""))?.[1]
      .replace(/^(?:white|rgb\(255,255,255\))$/, "#fff")
      .replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3"),
  );
  // Transparent letters over a background are filled with it, by background-clip.
  return ink === "transparent" ? !ground || ground === ink : ink !== undefined && ink === ground && ink !== "inherit";
}

/** One that is displayed on a line of its own is left out, as code is. */
function renderEquation(math: DomNode): number {
  const text = math.getAttribute("display") === "block" ? " " : textOfMathMl(math).trim();
  replaceNode(math, [text]);
  return text.length;
}

function wrapContents(node: DomNode, name: string): void {
  const wrapper = node.ownerDocument.createElement(name);
  for (const child of node.childNodes) wrapper.append(child);
  node.append(wrapper);
}

/** React streams a part of a page as a hidden element S:n, which a script moves to the template B:n or P:n. */
export function placeStreamedParts(page: DomDocument): void {
  const places = new Map(page.querySelectorAll("template[id]").map((node) => [node.getAttribute("id"), node]));
  for (const part of page.querySelectorAll("[hidden][id*='S:']")) {
    const [, prefix, number] = /^(.*)S:(\w+)$/.exec(part.getAttribute("id") ?? "") ?? [];
    if (number === undefined) continue;
    const boundary = places.get(`${prefix}B:${number}`);
    const place = boundary ?? places.get(`${prefix}P:${number}`);
    if (boundary) removeFallback(boundary);
    // A part cannot be moved into itself.
    if (place?.parentNode && !part.contains(place)) {
      replaceNode(place, part.childNodes);
      part.remove();
    } else part.removeAttribute("hidden");
  }
}

/** What is shown meanwhile, such as "Loading…", runs from the template to the comment that closes its boundary. */
function removeFallback(boundary: DomNode): void {
  const fallback: DomNode[] = [];
  let depth = 1;
  for (let node = boundary.nextSibling; node && depth > 0; node = node.nextSibling) {
    if (node.nodeType === NODE.comment) depth += node.textContent === "/$" ? -1 : 1;
    // Stopping at the next boundary keeps the time linear where none is closed.
    if (node.nodeName === "TEMPLATE") return;
    if (depth > 0) fallback.push(node);
  }
  if (depth === 0) for (const node of fallback) node.remove();
}
