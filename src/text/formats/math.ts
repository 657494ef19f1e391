// An equation as a line of text, from MathML or from Office's OMML. Both give 10⁶, 1/2 and √(a+b).
import { attributeOf, childOf, type DomNode, nameOf, namesIn } from "./dom.ts";
import { grouped, subscript, superscript } from "./extract.ts";

const scripted = (base: string, below = "", above = "") => base + subscript(below) + superscript(above);
const fraction = (above = "", below = "") => `${grouped(above)}/${grouped(below)}`;
const root = (base: string, degree = "") => `${superscript(degree)}√${grouped(base)}`;

/** Keeps apart the digits of neighbouring terms, so that three and a half is not 31/2. */
function row(terms: { text: string; isBuilt: boolean }[]): string {
  const parts = terms.filter(({ text }) => text);
  const spaced = parts.map(({ text, isBuilt }, at) => {
    const last = parts[at - 1];
    return last && (isBuilt || last.isBuilt) && /\d/.test(last.text.slice(-1)) && /^\d/.test(text) ? ` ${text}` : text;
  });
  return spaced.join("");
}

const UNSEEN_MATHML = namesIn("annotation annotation-xml mphantom");
/** Function application, and invisible times, separator and plus. */
const INVISIBLE_OPERATORS = /[\u2061-\u2064]/g;

export function textOfMathMl(node: DomNode): string {
  const name = nameOf(node).toLowerCase();
  if (UNSEEN_MATHML.has(name)) return "";
  if (name === "mspace") return " ";
  const { children } = node;
  if (children.length === 0) {
    const text = node.textContent.replace(INVISIBLE_OPERATORS, (char) => (char === "\u2061" ? " " : ""));
    return name === "mtext" || name === "mo" ? text : text.trim();
  }
  const parts = children.map(textOfMathMl);
  const [first, second = "", third] = parts;
  if (name === "msup") return scripted(first, "", second);
  if (["msub", "munder", "msubsup", "munderover"].includes(name)) return scripted(first, second, third);
  if (name === "mover") return /\d/.test(second) ? scripted(first, "", second) : first + second;
  if (name === "mmultiscripts") {
    const at = children.findIndex((child) => nameOf(child).toLowerCase() === "mprescripts");
    const [after, before] = at < 0 ? [parts, []] : [parts.slice(0, at), parts.slice(at)];
    return scripted("", before[1], before[2]) + scripted(first, after[1], after[2]);
  }
  if (name === "mfrac") return fraction(first, second);
  if (name === "mroot") return root(first, second);
  if (name === "mtable" || name === "mtr") return parts.join(name === "mtr" ? ", " : "; ");
  if (name === "mfenced") {
    return `${node.getAttribute("open") ?? "("}${parts.join(", ")}${node.getAttribute("close") ?? ")"}`;
  }
  const text = row(parts.map((part, at) => ({ text: part, isBuilt: children[at].children.length > 0 })));
  return name === "msqrt" ? root(text) : text;
}

export function textOfOmml(node: DomNode): string {
  const name = nameOf(node);
  const partsOf = (part: string) => node.children.filter((child) => nameOf(child) === part).map(textOfOmml);
  const part = (part: string) => partsOf(part)[0] ?? "";
  const setting = (key: string) => attributeOf(childOf(node, `${name}Pr`, key), "val");
  switch (name) {
    case "t":
      return node.textContent;
    case "del":
    case "moveFrom":
      return "";
    case "sSup":
    case "sSub":
    case "sSubSup":
      return scripted(part("e"), part("sub"), part("sup"));
    case "sPre":
      return scripted("", part("sub"), part("sup")) + part("e");
    case "limLow":
      return scripted(part("e"), part("lim"));
    case "limUpp":
      return scripted(part("e"), "", part("lim"));
    case "f":
      return setting("type") === "noBar" ? `${part("num")}, ${part("den")}` : fraction(part("num"), part("den"));
    case "rad":
      return root(part("e"), part("deg"));
    case "nary":
      return `${scripted(setting("chr") ?? "∫", part("sub"), part("sup"))} ${part("e")}`;
    case "func":
      return `${part("fName")} ${part("e")}`.replace(" (", "(");
    case "d":
      return `${setting("begChr") ?? "("}${partsOf("e").join(setting("sepChr") ?? "|")}${setting("endChr") ?? ")"}`;
    case "acc":
      return part("e") + (setting("chr") ?? "\u0302");
    case "bar":
      return part("e") + (setting("pos") === "top" ? "\u0305" : "\u0332");
    case "phant":
      return /^(?:0|off|false)$/.test(setting("show") ?? "") ? "" : part("e");
    case "m":
      return partsOf("mr").join("; ");
    case "mr":
    case "eqArr":
      return partsOf("e").join(", ");
    default:
      return row(node.children.map((child) => ({ text: textOfOmml(child), isBuilt: nameOf(child) !== "r" })));
  }
}
