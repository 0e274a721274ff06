// A saved list's bytes as text. Excel's plain "CSV" is in the computer's own encoding, and does not say which.
import { analyse } from "chardet";
import { type TextKey, t } from "../../base/text";

/** By the browser's names for them. */
export const ENCODINGS = {
  "utf-8": "classes.encoding.utf8",
  "utf-16le": "classes.encoding.utf16",
  "utf-16be": "classes.encoding.utf16be",
  "windows-1252": "classes.encoding.western",
  gb18030: "classes.encoding.simplifiedChinese",
  big5: "classes.encoding.traditionalChinese",
  "windows-1250": "classes.encoding.central",
  "windows-1254": "classes.encoding.turkish",
  "windows-1251": "classes.encoding.cyrillic",
  macintosh: "classes.encoding.mac",
} as const satisfies Record<string, TextKey>;

export type Encoding = keyof typeof ENCODINGS;

/** By chardet's names. Thirty names are too little to tell more apart, so the teacher chooses the others. */
const GUESSED: Partial<Record<string, Encoding>> = {
  ASCII: "utf-8",
  "UTF-8": "utf-8",
  "UTF-16LE": "utf-16le",
  "UTF-16BE": "utf-16be",
  "ISO-8859-1": "windows-1252",
  "windows-1252": "windows-1252",
  GB18030: "gb18030",
};
/** What chardet gives to UTF-8 without a fault. Common syllables can earn another encoding more. */
const FAULTLESS = 80;

export const isUnicode = (encoding: Encoding): boolean => encoding.startsWith("utf");

export function likelyEncoding(bytes: Uint8Array): Encoding {
  const [best] = analyse(bytes)
    .flatMap(({ name, confidence }) => {
      const encoding = GUESSED[name];
      return encoding ? [{ encoding, rank: isUnicode(encoding) && confidence >= FAULTLESS ? 1 : 0 }] : [];
    })
    .sort((a, b) => b.rank - a.rank);
  return best?.encoding ?? "windows-1252";
}

export const decode = (bytes: Uint8Array, encoding: Encoding): string =>
  new TextDecoder(encoding).decode(bytes);

/** How a zip file (xlsx, ods, numbers, docx), an old Office file and a web page saved as one begin. */
const WORKBOOK = /^(PK\p{Cc}{2}|\u00d0\u00cf\p{Cc}\u00e0|(\u00ef\u00bb\u00bf)?\s*<[?!a-z])/iu;

/** Why a file holds no list that can be read, and what to do about it. */
export function whyNoList(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  if (WORKBOOK.test(start)) return t("classes.import.workbook");
  const text = decode(bytes, likelyEncoding(bytes));
  if (/^(%PDF|\{\\rtf)/.test(text) || text.includes("\0")) return t("classes.import.notText");
  return text.trim() === "" ? t("classes.import.emptyFile") : "";
}
