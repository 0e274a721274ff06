// The ESLint rule that keeps what is known of each kind of equipment in equipment/.
import { KINDS } from "./schema.js";

/** A bench's table of measurements is no furniture, and a column's label is not on the board. */
const HOMONYMS = ["table", "label"];

const either = (names) => `(${names.join("|")})`;
const NAMES = new Set(KINDS.flatMap(({ name, localName }) => [name, localName]));
const FILE = new RegExp(`/equipment/${either(KINDS.map(({ name }) => name))}$`);
const MESSAGE = new RegExp(`^${either(KINDS.map(({ message }) => message.name))}(Schema|_\\w+)?$`);
const PATHS = KINDS.flatMap(({ name, message }) => message.fields.map((field) => `${name}\\.${field.name}`));
const FIELD = new RegExp(`(^|\\.)${either(PATHS)}(\\.|$)`);

const nameOf = (node) => node.property?.name ?? node.name;

function namesKind({ value, parent }) {
  // A class name or a text's key may hold any word.
  if (parent.type === "JSXAttribute" || /^(t|rich)$/.test(parent.callee?.name)) return false;
  return (NAMES.has(value) && !HOMONYMS.includes(value)) || FILE.test(value) || FIELD.test(value);
}

const unnamed = {
  meta: {
    messages: {
      named: "Ask what the piece can do, by a trait or a member of Kind, and not which kind it is.",
    },
  },
  create(context) {
    const reportIf = (isWrong, node) => isWrong && context.report({ node, messageId: "named" });
    return {
      Literal: (node) => reportIf(typeof node.value === "string" && namesKind(node), node),
      TemplateElement: (node) => reportIf(FIELD.test(node.value.cooked), node),
      "BinaryExpression[left.property.name='case'][right.type='Literal']": (node) =>
        reportIf(nameOf(node.left.object) === "kind" && HOMONYMS.includes(node.right.value), node),
      "ImportDeclaration[source.value=/scene_pb$/] > ImportSpecifier": (node) =>
        reportIf(MESSAGE.test(node.imported.name), node),
    };
  },
};

export default { rules: { unnamed } };
