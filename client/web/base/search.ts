// Finding things by a few typed words.

/** Without their case and accents. */
const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Chinese has no spaces between words, and German joins them, so a long or a Chinese one is found anywhere. */
const isWithin = (typed: string, word: string): boolean =>
  (typed.length > 4 || /\p{sc=Han}/u.test(word)) && word.includes(typed);

/** A word is found by its beginning, or with a short ending such as a plural's. */
const finds = (typed: string, word: string): boolean =>
  word.startsWith(typed) || (word.length > 2 && typed.startsWith(word) && typed.length <= word.length + 2);

export function hasWords(texts: readonly string[], query: string): boolean {
  const words = texts.flatMap(wordsOf);
  return wordsOf(query).every((typed) => words.some((word) => finds(typed, word) || isWithin(typed, word)));
}
