// What the toolbar's buttons do to a text.

export interface Selected {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** What takes the place of `start` to `end`, and how much at each end of it stays out of the new selection. */
export interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly put: string;
  readonly margin: number;
}

const IN_WORD = /[\p{sc=Latin}\p{sc=Greek}\p{N}]/u;
const LIST_MARK = /^\s*(?:[-+*]|\d+[.)]) +/;

/** Without the spaces at its ends, and grown to whole words: a star inside a word would multiply. */
function wholeWords({ text, start, end }: Selected): Selected {
  while (start < end && /\s/.test(text.charAt(start))) start++;
  while (start < end && /\s/.test(text.charAt(end - 1))) end--;
  while (IN_WORD.test(text.charAt(start - 1))) start--;
  while (IN_WORD.test(text.charAt(end))) end++;
  return { text, start, end };
}

/** Whether the signs on both sides hold the mark. Three stars are both bold and italic. */
function isBetween({ text, start, end }: Selected, mark: string): boolean {
  const sign = mark.charAt(0);
  let run = 0;
  while (text[start - 1 - run] === sign && text[end + run] === sign) run++;
  return mark.length === 1 ? run % 2 === 1 : run >= 2;
}

/** Puts the mark round the selection, or round `sample` if there is none. Again, it takes the mark away. */
export function surrounded(selected: Selected, mark: "*" | "**" | "$", sample: string): Replacement {
  const words = wholeWords(selected);
  const { text, start, end } = words;
  const inner = text.slice(start, end);
  if (isBetween(words, mark))
    return { start: start - mark.length, end: end + mark.length, put: inner, margin: 0 };
  // No mark reaches from one line to the next, or round a list's own.
  const lines = (inner || sample).split("\n").map((line) => {
    const bullet = LIST_MARK.exec(line)?.[0] ?? "";
    return line.trim() ? bullet + mark + line.slice(bullet.length).trim() + mark : line;
  });
  const put = lines.join("\n");
  return { start, end, put, margin: lines.length === 1 && put.startsWith(mark) ? mark.length : 0 };
}

/** Makes the selected lines a list, or plain lines again if they are one of that kind. */
export function listed({ text, start: from, end: to }: Selected, numbered: boolean): Replacement {
  const start = text.slice(0, from).lastIndexOf("\n") + 1;
  const end = `${text}\n`.indexOf("\n", to > from ? to - 1 : to);
  const all = text.slice(start, end).split("\n");
  const lines = all.length > 1 ? all.filter((line) => line.trim()) : all;
  const isOne = lines.every((line) => LIST_MARK.test(line) && /^\s*\d/.test(line) === numbered);
  const marked = lines.map(
    (line, index) => (isOne ? "" : numbered ? `${index + 1}. ` : "- ") + line.replace(LIST_MARK, ""),
  );
  // Without a blank line, the next one would go on with the last item.
  const next = text.slice(end + 1).split("\n", 1)[0] ?? "";
  const gap = !isOne && next.trim() && !LIST_MARK.test(next) ? "\n" : "";
  return { start, end, put: marked.join("\n") + gap, margin: 0 };
}

/** The text with a picture at that place, on a line of its own. */
export function withPicture(text: string, at: number, name: string): string {
  const [before, after] = [text.slice(0, at), text.slice(at)];
  return `${before}${/[^\n]$/.test(before) ? "\n" : ""}![](${name})${/^[^\n]/.test(after) ? "\n" : ""}${after}`;
}

/** Square brackets would end the description. */
export const asDescription = (typed: string): string => typed.replace(/\[/g, "(").replace(/\]/g, ")");
