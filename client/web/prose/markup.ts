// The little of Markdown that a task has: *emphasis*, lists, $formulas$ and ![pictures](name). All else is text,
// and so are its line breaks.
import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";

export type Part =
  | string
  | { readonly kind: "em" | "strong"; readonly parts: Part[] }
  | { readonly kind: "list"; readonly start?: number; readonly items: Part[][] }
  | { readonly kind: "formula"; readonly tex: string; readonly display: boolean; readonly source: string }
  | { readonly kind: "picture"; readonly name: string; readonly description: string };

/** Far above the server's limit on a text, which an imported lesson need not keep. */
const LONGEST_TEXT = 8000;
const DEEPEST = 8;

/** The server finds a text's pictures by the same "](name)". */
export const PICTURE = /!\[([^\]\n]*)\]\(([^\s()\\]+)\)/;
const DISPLAYED = /\$\$((?:\\[^]|[^\\$])+)\$\$|\\\[([^]+?)\\\]/;
/** Prices are no formula: its dollars hug it and no digit follows, or else it holds a sign of mathematics. */
const INLINE =
  /\$((?![\s$])(?:\\.|[^\\$\n])*?(?:\\.|[^\s\\$]))\$(?!\d)|\$ (?=[a-z\\][^$\n]*?[=^_{]|\\)([^$\n]+) \$(?! ?\d)|\\\((.+?)\\\)/i;
const ESCAPE = /\\([!-/:-@[-`{-~])/;
/** What a * may multiply, as in m*g*h. Chinese has no spaces, so there emphasis does begin right after a letter. */
const FACTOR = String.raw`\p{sc=Latin}\p{sc=Greek}\p{N}`;
const ENDS_IN_FACTOR = new RegExp(`[${FACTOR})\\]*]$`, "u");
const PRODUCT = new RegExp(`[${FACTOR})\\]]\\*+(?=[${FACTOR}(]|-\\d)`, "gu");

const either = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => `(?:${source})`).join("|"), flags);
const OPAQUE = either("gi", DISPLAYED, INLINE, PICTURE, ESCAPE);
const DISPLAYED_OR_ESCAPE = either("g", DISPLAYED, ESCAPE);

function atStart({ source, flags }: RegExp, text: string): RegExpExecArray | null {
  return new RegExp(source, `${flags}y`).exec(text);
}

/** A displayed formula or a picture has its own line, so it takes the line break after it. */
function ownToken(text: string, before: Token[]): Tokens.Generic | undefined {
  const withBreak = ({ 0: raw }: RegExpExecArray): string =>
    raw + (/^ *\n/.exec(text.slice(raw.length))?.[0] ?? "");
  const picture = atStart(PICTURE, text);
  if (picture) {
    const [, description = "", name = ""] = picture;
    return { type: "own", raw: withBreak(picture), part: { kind: "picture", name, description } };
  }
  const displayed = atStart(DISPLAYED, text);
  const followsAmount = text.startsWith("$") && /\d$/.test(before[before.length - 1]?.raw ?? "");
  const formula = displayed ?? (followsAmount ? null : atStart(INLINE, text));
  if (!formula) return undefined;
  const [source, ...tex] = formula;
  const part = { kind: "formula", tex: tex.join(""), display: Boolean(displayed), source };
  return { type: "own", raw: displayed ? withBreak(formula) : source, part };
}

class TaskTokenizer extends Tokenizer {
  override emStrong(text: string, _: string, before = ""): Tokens.Em | Tokens.Strong | undefined {
    if (!text.startsWith("*") || ENDS_IN_FACTOR.test(before)) return undefined;
    // Marked looks for the closing stars in a copy of the same length, in which those that cannot close are hidden.
    // It takes Chinese punctuation for a letter there, or **注意：**请 would not close.
    const hidden = (found: string): string => "文".repeat(found.length);
    const masked = text.replace(OPAQUE, hidden).replace(PRODUCT, hidden);
    return super.emStrong(text, masked.replace(/[^\s*](?=\*+\p{sc=Han})/gu, hidden), "");
  }
}

const UNWANTED = [
  ...["code", "fences", "heading", "lheading", "hr", "blockquote", "html", "def", "table"],
  ...["tag", "link", "reflink", "codespan", "br", "del", "autolink", "url"],
];

function lexer(): Lexer {
  const off = Object.fromEntries(UNWANTED.map((rule) => [rule, () => undefined]));
  return new Lexer({
    gfm: false,
    tokenizer: Object.assign(new TaskTokenizer(), off),
    extensions: {
      renderers: {},
      childTokens: {},
      inline: [ownToken],
      startInline: [(text) => text.indexOf("$")],
    },
  });
}

function partsOf(tokens: readonly Token[], depth: number): Part[] {
  if (depth > DEEPEST) return tokens.map(({ raw }) => raw);
  return (tokens as MarkedToken[]).flatMap((token, index): Part | Part[] => {
    if ("part" in token) return token.part as Part;
    if (token.type === "em" || token.type === "strong")
      return { kind: token.type, parts: partsOf(token.tokens, depth + 1) };
    if (token.type === "list") {
      const items = token.items.map((item) => partsOf(item.tokens, depth + 1));
      return { kind: "list", start: token.start === "" ? undefined : token.start, items };
    }
    if (token.type === "escape") return token.text;
    // A list keeps its own distance.
    const isList = (place: number): boolean => tokens[place]?.type === "list";
    if (token.type === "space" && (isList(index - 1) || isList(index + 1))) return [];
    if (!("tokens" in token) || !token.tokens) return token.raw;
    return [...partsOf(token.tokens, depth), /\n*$/.exec(token.raw)?.[0] ?? ""];
  });
}

/** Neighbouring texts come joined. An `inline` text has no lists. */
export function parse(text: string, inline = false): Part[] {
  if (text.length > LONGEST_TEXT) return [text];
  // A line of a displayed formula may begin with a minus, and is no list's.
  const joined = text.replace(DISPLAYED_OR_ESCAPE, (found) => found.replace(/\r?\n/g, " "));
  return tidied(partsOf(inline ? lexer().inlineTokens(joined) : lexer().lex(joined), 0));
}

function tidied(parts: readonly Part[]): Part[] {
  const all: Part[] = [];
  for (const part of parts) {
    const last = all[all.length - 1];
    if (typeof part === "string" && typeof last === "string") all[all.length - 1] = last + part;
    else if (typeof part === "string") all.push(...(part ? [part] : []));
    else if (part.kind === "list") all.push({ ...part, items: part.items.map(tidied) });
    else all.push("parts" in part ? { ...part, parts: tidied(part.parts) } : part);
  }
  return all;
}

export const hasMarkup = (text: string, inline = false): boolean =>
  parse(text, inline).some((part) => typeof part !== "string");

/** The plain text that a text without markup reads as. */
export const unescaped = (text: string): string => text.replace(new RegExp(ESCAPE, "g"), "$1");

/** Markup that reads just as this plain text does. Nearly every text stays as it is. */
export function escaped(text: string, inline = false): string {
  if (!hasMarkup(text, inline) && !ESCAPE.test(text)) return text;
  const words = text.replace(/[\\*$]|!(?=\[)/g, "\\$&");
  return inline ? words : words.replace(/^(\s*)(?:([-+])|(\d+)([.)]))(?=\s|$)/gm, "$1$3\\$2$4");
}
