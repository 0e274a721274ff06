// TeX as MathML. Temml's tree becomes Preact's nodes, since its own way to the page sets styles that the CSP refuses.
import { type ComponentChildren, type VNode, h } from "preact";
import temml from "temml";

const LONGEST = 1000;
const DEEPEST = 10;
const MOST_EXPANSIONS = 500;
const MOST_NODES = 2000;
/** In em, and in points. */
const LARGEST: [number, number] = [10, 100];
/** With a macro of one's own, or a count of columns, a few characters can ask for any amount of work. */
const UNBOUNDED = /\\([egx]?def|(future)?let|(new|renew|provide)command)(?![a-z])|align(ed)?at/i;
/** None that names an address, a handler or an id. */
const UNWANTED_ATTRIBUTE = /^(on.*|href|src|id|name)$/i;

interface TemmlNode {
  readonly type?: string;
  readonly text?: string;
  readonly attributes?: Record<string, string>;
  readonly classes?: string[];
  readonly style?: Record<string, string>;
  readonly children?: TemmlNode[];
}

function depthOf(tex: string): number {
  let [depth, deepest] = [0, 0];
  for (const [token] of tex.matchAll(/\\(left|right|begin|end)(?![a-z])|\\.|[{}]/g)) {
    if (["{", "\\left", "\\begin"].includes(token)) deepest = Math.max(deepest, ++depth);
    else if (["}", "\\right", "\\end"].includes(token)) depth = Math.max(0, depth - 1);
  }
  return deepest;
}

/** As it is typed outside TeX: 5 % is no comment, 9,81 is one number, and m*g a product. */
const asMeant = (tex: string): string =>
  tex
    .replace(/\\.|%/g, (found) => (found === "%" ? "\\%" : found))
    .replace(/(\d),(?=\d)/g, "$1{,}")
    .replace(/([\w)}] ?)\*(?= ?[\w(\\])/g, "$1⋅");

/** Nothing if the formula is wrong or too large. */
export function mathml(tex: string, display: boolean): VNode | undefined {
  if (tex.length > LONGEST || depthOf(tex) > DEEPEST || UNBOUNDED.test(tex)) return undefined;
  let nodes = 0;
  const convert = ({
    type,
    text,
    attributes = {},
    classes,
    style,
    children,
  }: TemmlNode): ComponentChildren => {
    if (++nodes > MOST_NODES) throw new RangeError("The formula is too large.");
    if (text !== undefined) return text;
    const inner = children?.map(convert);
    if (!type?.startsWith("m")) return inner;
    const wanted = Object.entries(attributes).filter(([name]) => !UNWANTED_ATTRIBUTE.test(name));
    return h(type, { class: classes?.join(" ") || undefined, style, ...Object.fromEntries(wanted) }, inner);
  };
  try {
    const tree = temml.__renderToMathMLTree(asMeant(tex), {
      displayMode: display,
      throwOnError: true,
      wrap: display ? "none" : "=",
      maxSize: LARGEST,
      maxExpand: MOST_EXPANSIONS,
    }) as TemmlNode;
    return convert(tree) as VNode;
  } catch {
    return undefined;
  }
}
