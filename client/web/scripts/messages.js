// ICU messages, as the parser gives them and as the page holds them.
import { TYPE, parse } from "@formatjs/icu-messageformat-parser";

/** The server's sentences have no tags, and their keys no dot. */
export function parsed(key, message) {
  try {
    return parse(message, { ignoreTag: !key.includes(".") });
  } catch (error) {
    throw new Error(`"${key}" is no ICU message: ${error.message}`, { cause: error });
  }
}

/** With all that is inside plurals, selects and tags. */
export const flatten = (parts) =>
  parts.flatMap((part) => [
    part,
    ...flatten(part.children ?? Object.values(part.options ?? {}).flatMap(({ value }) => value)),
  ]);

/** `counted` is the blank that # stands for. */
function compact(parts, counted) {
  if (parts.every(({ type }) => type === TYPE.literal)) return parts.map(({ value }) => value).join("");
  return parts.map(({ type, value, children, options }) => {
    if (type === TYPE.literal) return value;
    if (type === TYPE.tag) return [value, [compact(children, counted)].flat()];
    if (!options) return [type === TYPE.pound ? counted : value];
    const cases = Object.entries(options).map(([name, option]) => [
      name.replace("=", ""),
      compact(option.value, type === TYPE.plural ? value : counted),
    ]);
    return [value, Object.fromEntries(cases)];
  });
}

/** A message as the page holds it, which base/message.ts describes. */
export const compiled = (key, message) => compact(parsed(key, message));

/** A short name for an English message, under which its translations are filed. The page has this function too. */
export function slotOf(message) {
  const text = JSON.stringify(message);
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (hash * 131 + text.charCodeAt(at)) % 46649;
  return hash.toString(36);
}
