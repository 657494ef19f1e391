// pdf.js's text says neither how a letter is painted nor what lies over it, so the page's operators are replayed.
import { OPS, Util } from "unpdf/pdfjs";

/** Left, bottom, right and top, in the page's own points. */
export type Box = number[];
type Matrix = number[];

export interface Glyph {
  text: string;
  /** Its origin, as pdf.js's text has it. */
  x: number;
  y: number;
  /** From the origin to the next glyph's, but for spacing. */
  dx: number;
  dy: number;
  size: number;
  /** As #rrggbb. Absent for a pattern or an outline. */
  colour?: string;
  /** "none" is neither filled nor stroked. "withheld" is clipped away, or on a layer that is switched off. */
  ink: "painted" | "none" | "withheld";
  /** How many shapes were painted before it. */
  depth: number;
}

export interface Shape {
  box: Box;
  isPicture?: boolean;
  /** Present only where the whole box is painted in it, and nothing shows through. */
  colour?: string;
}

export interface Drawing {
  glyphs: Glyph[];
  shapes: Shape[];
}

export interface Operators {
  fnArray: number[];
  // biome-ignore lint/suspicious/noExplicitAny: each operator has arguments of its own, which pdf.js does not type.
  argsArray: any[];
}

export interface Resources {
  fontOf(name: string): Font | undefined;
  showsLayer(group: object): boolean;
}

interface Font {
  fontMatrix?: Matrix;
  vertical?: boolean;
}

interface ShownGlyph {
  unicode: string;
  width: number;
  isSpace: boolean;
  vmetric?: number[];
}

const IDENTITY = [1, 0, 0, 1, 0, 0];
const FILLS = new Set([
  OPS.fill,
  OPS.eoFill,
  OPS.fillStroke,
  OPS.eoFillStroke,
  OPS.closeFillStroke,
  OPS.closeEOFillStroke,
]);
/** In points. A thinner shape is a rule, and neither hides a letter nor sets one off. */
const MIN_THICKNESS = 3;
/** Of a path's numbers: four corners, a return to the first, and a close. */
const MAX_RECTANGLE_LENGTH = 16;

const initialState = (clip: Box) => ({
  matrix: IDENTITY,
  clip,
  clipsToBox: true,
  colour: "#000000" as string | undefined,
  lineWidth: 1,
  alpha: 1,
  isBlended: false,
  isMasked: false,
  /** Of the transparency groups around it. A soft mask's own content has no alpha. */
  groupAlpha: 1,
  isGroupOpaque: true,
  font: undefined as Font | undefined,
  fontSize: 0,
  mode: 0,
  charSpacing: 0,
  wordSpacing: 0,
  stretch: 1,
  leading: 0,
  rise: 0,
  textMatrix: IDENTITY,
  lineMatrix: IDENTITY,
});

/** What a page paints, in order. `view` is the part of it that a viewer shows. */
export function drawingOf({ fnArray, argsArray }: Operators, view: Box, resources: Resources): Drawing {
  const drawing: Drawing = { glyphs: [], shapes: [] };
  let state = initialState(view);
  const saved: (typeof state)[] = [];
  const layersShown = [true];
  let willClip = false;
  // pdf.js leaves out the pictures that it is told not to unpack. What stays is a placement in which nothing is drawn.
  let placement: Box | undefined;

  const boxOf = (box: Box) => {
    const result = [Infinity, Infinity, -Infinity, -Infinity];
    Util.axialAlignedBoundingBox(box, state.matrix, result);
    return result;
  };
  const isOpaque = () => state.isGroupOpaque && state.alpha === 1 && !state.isBlended && !state.isMasked;
  const paint = (shape: Shape) => {
    const box = overlapOf(shape.box, state.clip);
    const isThick = Math.min(box[2] - box[0], box[3] - box[1]) >= MIN_THICKNESS;
    if (isThick && layersShown.at(-1)) drawing.shapes.push({ ...shape, box });
  };
  const endPlacement = () => {
    if (placement) paint({ box: placement, isPicture: true });
    placement = undefined;
  };
  const transform = (matrix: Matrix) => {
    state.matrix = Util.transform(state.matrix, matrix);
    placement = boxOf([0, 0, 1, 1]);
  };
  const moveText = (x: number, y: number) => {
    state.lineMatrix = state.textMatrix = Util.transform(state.lineMatrix, [1, 0, 0, 1, x, y]);
  };
  const setFont = ([name, size]: [string, number]) => {
    state.font = resources.fontOf(name);
    state.fontSize = size;
  };

  const drawPath = (operator: number, path: Float32Array | null, bounds: Box | null) => {
    if (!path || !bounds) {
      willClip = false;
      return;
    }
    const box = boxOf(bounds);
    const [a, b, c, d] = state.matrix;
    const fillsBox = isRectangle(path, bounds) && ((b === 0 && c === 0) || (a === 0 && d === 0));
    if (FILLS.has(operator)) {
      paint({ box, colour: fillsBox && state.clipsToBox && isOpaque() ? state.colour : undefined });
    } else if (operator !== OPS.endPath) {
      const half = (state.lineWidth * Math.hypot(a, b)) / 2;
      if (2 * half >= MIN_THICKNESS) paint({ box: box.map((edge, side) => edge + (side < 2 ? -half : half)) });
    }
    if (operator !== OPS.endPath) placement = undefined;
    if (willClip) Object.assign(state, { clip: overlapOf(state.clip, box), clipsToBox: state.clipsToBox && fillsBox });
    willClip = false;
  };

  const showText = (shown: (ShownGlyph | number)[]) => {
    const { font, fontSize, stretch, mode } = state;
    const [a, b, c, d, e, f] = Util.transform(state.matrix, state.textMatrix);
    const unit = fontSize * (font?.fontMatrix?.[0] ?? 0.001);
    const [alongX, alongY] = font?.vertical ? [-c, -d] : [a * stretch, b * stretch];
    const size = Math.abs(fontSize) * Math.hypot(c, d);
    const isClear = mode === 3 || state.groupAlpha === 0 || (mode === 0 && state.alpha === 0);
    const colour = mode === 0 && !state.isBlended ? state.colour : undefined;
    let advance = 0;
    for (const glyph of shown) {
      if (typeof glyph === "number") {
        advance += ((font?.vertical ? glyph : -glyph) * fontSize) / 1000;
        continue;
      }
      const width = unit * (font?.vertical && glyph.vmetric ? -glyph.vmetric[0] : glyph.width);
      const [x, y] = [e + c * state.rise + advance * alongX, f + d * state.rise + advance * alongY];
      const isWithheld = !layersShown.at(-1) || !contains(state.clip, x, y, size + Math.abs(width * alongX));
      const ink = isWithheld ? "withheld" : isClear ? "none" : "painted";
      const [dx, dy, depth] = [width * alongX, width * alongY, drawing.shapes.length];
      // pdf.js's text makes its own spaces, from the gaps.
      if (!/^\s|\p{Cf}$/u.test(glyph.unicode))
        drawing.glyphs.push({ text: glyph.unicode, x, y, dx, dy, size, colour, ink, depth });
      advance += width + state.charSpacing + (glyph.isSpace ? state.wordSpacing : 0);
    }
    const shift = font?.vertical ? [0, -advance] : [advance * stretch, 0];
    state.textMatrix = Util.transform(state.textMatrix, [1, 0, 0, 1, ...shift]);
    placement = undefined;
  };

  for (const [at, operator] of fnArray.entries()) {
    const args = argsArray[at];
    switch (operator) {
      case OPS.save:
        saved.push({ ...state });
        break;
      case OPS.paintFormXObjectBegin:
        saved.push({ ...state });
        transform(args[0] ?? IDENTITY);
        if (args[1]) state.clip = overlapOf(state.clip, boxOf(args[1]));
        break;
      case OPS.beginGroup:
        saved.push({ ...state });
        state.groupAlpha *= args[0].smask ? 0 : state.alpha;
        state.isGroupOpaque = isOpaque() && !args[0].smask;
        break;
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
      case OPS.endGroup:
        endPlacement();
        state = saved.pop() ?? state;
        break;
      case OPS.transform:
        endPlacement();
        transform(args);
        break;
      case OPS.setGState:
        for (const [key, value] of args[0]) {
          if (key === "ca") state.alpha = value;
          if (key === "BM") state.isBlended = value !== "source-over";
          if (key === "SMask") state.isMasked = value;
          if (key === "Font") setFont(value);
        }
        break;
      case OPS.setFillRGBColor:
        state.colour = args[0];
        break;
      case OPS.setFillColorN:
      case OPS.setFillTransparent:
        state.colour = undefined;
        break;
      case OPS.setLineWidth:
        state.lineWidth = args[0];
        break;
      case OPS.clip:
      case OPS.eoClip:
        willClip = true;
        break;
      case OPS.constructPath:
        drawPath(args[0], args[1][0], args[2]);
        break;
      case OPS.shadingFill:
        paint({ box: state.clip });
        break;
      case OPS.beginMarkedContent:
      case OPS.beginMarkedContentProps:
        layersShown.push(Boolean(layersShown.at(-1)) && (args[0] !== "OC" || resources.showsLayer(args[1])));
        break;
      case OPS.endMarkedContent:
        if (layersShown.length > 1) layersShown.pop();
        break;
      case OPS.beginText:
      case OPS.setTextMatrix:
        state.lineMatrix = state.textMatrix = args?.[0] ?? IDENTITY;
        break;
      case OPS.setLeadingMoveText:
        state.leading = -args[1];
        moveText(args[0], args[1]);
        break;
      case OPS.moveText:
        moveText(args[0], args[1]);
        break;
      case OPS.nextLine:
        moveText(0, -state.leading);
        break;
      case OPS.setFont:
        setFont(args);
        break;
      case OPS.setHScale:
        state.stretch = args[0] / 100;
        break;
      case OPS.showText:
        showText(args[0]);
        break;
      default:
        if (operator in TEXT_SETTINGS) state[TEXT_SETTINGS[operator]] = args[0];
    }
  }
  endPlacement();
  return drawing;
}

const TEXT_SETTINGS: Record<number, "mode" | "charSpacing" | "wordSpacing" | "leading" | "rise"> = {
  [OPS.setTextRenderingMode]: "mode",
  [OPS.setCharSpacing]: "charSpacing",
  [OPS.setWordSpacing]: "wordSpacing",
  [OPS.setLeading]: "leading",
  [OPS.setTextRise]: "rise",
};

export function contains([left, bottom, right, top]: Box, x: number, y: number, slack = 0): boolean {
  return (
    right > left && top > bottom && x >= left - slack && x <= right + slack && y >= bottom - slack && y <= top + slack
  );
}

function overlapOf(a: Box, b: Box): Box {
  return a.map((edge, side) => (side < 2 ? Math.max(edge, b[side]) : Math.min(edge, b[side])));
}

/** A path is a list of steps, each a code and a point. Codes above 1 are curves, or the close. */
function isRectangle(path: Float32Array, bounds: Box): boolean {
  if (path.length > MAX_RECTANGLE_LENGTH) return false;
  const corners = new Set<number>();
  for (let at = 0; at + 2 < path.length; at += 3) {
    const [x, y] = [path[at + 1], path[at + 2]];
    if (path[at] > 1 || (x !== bounds[0] && x !== bounds[2]) || (y !== bounds[1] && y !== bounds[3])) return false;
    corners.add(Number(x === bounds[0]) + 2 * Number(y === bounds[1]));
  }
  return corners.size === 4;
}
