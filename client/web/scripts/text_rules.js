// ESLint rules that keep the page's text in its catalogues.

/** Attributes and properties whose value people read. */
const SHOWN = /^(alt|aria-(label|valuetext)|hint|label|placeholder|problem|prompt|question|text|tip|title)$/;
/** Attributes and calls that take class names, selectors or the like. */
const TECHNICAL =
  /^(aria-describedby|class|d|key|closest|matchMedia|querySelector(All)?|within|RangeError|TypeError)$/;
/** A word with a capital, two words, or a word that is joined to something by a space. */
const PROSE = /(^|\s)\p{Lu}\p{Ll}+([\s.,:!?…’]|$)|\p{L}{2}[,.:]? \p{L}| \p{L}{2}|\p{L}{2} /u;
/** The same in every language. */
const UNTRANSLATED = /(?<!\p{L})(ropelab|[ck]?m|k?g|[JNs]|Hz|rad|rpm|px)(?!\p{L})/gu;
const KEY = /^[a-z]+(\.\w+)+$/;

const nameOf = (node) => node?.property?.name ?? node?.name ?? node?.value;

/** What takes a value, looking past whatever only chooses or joins it. */
function takerOf(node) {
  const { parent } = node;
  const passesOn =
    /^(Logical|Array|TSAs)Expression$|^TemplateLiteral$/.test(parent.type) ||
    (parent.type === "ConditionalExpression" && parent.test !== node) ||
    (parent.type === "JSXExpressionContainer" && parent.parent.type === "JSXAttribute");
  return passesOn ? takerOf(parent) : { taker: parent, isKey: parent.key === node };
}

function isText(node, text) {
  const words = text.replace(UNTRANSLATED, "");
  if (!/\p{L}/u.test(words) || KEY.test(text)) return false;
  const { taker, isKey } = takerOf(node);
  if (/^JSX(Element|Fragment|ExpressionContainer)$/.test(taker.type)) return true;
  const compares = taker.type === "BinaryExpression" && taker.operator !== "+";
  if (isKey || compares || taker.type === "TSLiteralType") return false;
  const name = nameOf(taker.name ?? taker.key ?? taker.callee) ?? "";
  return !TECHNICAL.test(name) && ((!taker.callee && SHOWN.test(name)) || PROSE.test(words));
}

const noLiteral = {
  meta: { messages: { literal: "Put this text in text/en/page/, and call t() or rich() with its key." } },
  create(context) {
    const check = (node, text) => isText(node, text) && context.report({ node, messageId: "literal" });
    return {
      JSXText: (node) => check(node, node.value),
      Literal: (node) => typeof node.value === "string" && check(node, node.value),
      TemplateLiteral: (node) => check(node, node.quasis.map(({ value }) => value.cooked).join("0")),
    };
  },
};

const notAtImport = {
  meta: {
    messages: { early: "The language is not known yet. Keep the key, and call t() where it is shown." },
  },
  create: (context) => ({
    "CallExpression[callee.name=/^(t|rich)$/]:not(:function *, PropertyDefinition[static=false] *)": (node) =>
      context.report({ node, messageId: "early" }),
  }),
};

export default { rules: { "no-literal": noLiteral, "not-at-import": notAtImport } };
