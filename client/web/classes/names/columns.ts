// Where a list has its names. It is only a first guess, which the teacher sees and can change.

export type Row = readonly string[];

/** Columns count from 0. */
export interface Layout {
  /** The index of the row that names the columns. It and all above it hold no students. */
  readonly heading?: number;
  /** Of the first name, or of the whole name. */
  readonly first: number;
  readonly last?: number;
  /** As Spanish names have. */
  readonly secondLast?: number;
  /** Whether "Curie, Marie" becomes "Marie Curie". */
  readonly turns: boolean;
}

/** Headings in English, German, Spanish, French and Chinese, as `plain` leaves them. */
const HEADINGS = {
  first: /^((first|given|fore)(names?)?|vornamen?|rufname|nombres?|prenoms?|名|名字)$/,
  last: /^((last|family|sur)(names?)?|(nach|familien|zu)name|(primer)?apellidos?(1|paterno)?|nom|姓|姓氏)$/,
  secondLast: /^(segundoapellido|apellido(2|materno))$/,
  whole:
    /^((full|display)?names?|namen|nombrecompleto|apellidosy?nombres?|nombres?y?apellidos?|(nach)?namevorname|last(name)?first(name)?|姓名)$/,
  person: /^((student|pupil|learner|estudiante)s?|alumn(os?|as?|oa|ado)|schuler(in|innen)?|学生)$/,
} as const;
/** Titles and dates may stand above the headings. */
const MOST_ROWS_ABOVE = 12;

const plain = (cell: string): string =>
  cell
    .toLowerCase()
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/^(students?|pupils?|legal|学生)(?=.{2})|(ofstudent|delalumno|delestudiante|desschulers)$/g, "");

function columnOf(row: Row, heading: keyof typeof HEADINGS): number | undefined {
  const index = row.findIndex((cell) => HEADINGS[heading].test(plain(cell)));
  return index < 0 ? undefined : index;
}

function underHeadings(row: Row): Pick<Layout, "first" | "last" | "secondLast"> | undefined {
  const [first, last, whole] = [columnOf(row, "first"), columnOf(row, "last"), columnOf(row, "whole")];
  const secondLast = columnOf(row, "secondLast");
  // Beside "Vorname", "Name" is the last name; beside "Surname" it is the first.
  if (first !== undefined) return { first, last: last ?? whole, secondLast };
  if (whole !== undefined) return { first: whole, last, secondLast };
  const only = columnOf(row, "person") ?? last;
  return only === undefined ? undefined : { first: only };
}

export const holdsHeadings = (row: Row): boolean => underHeadings(row) !== undefined;

/** Numbering or a bullet before a name. */
const NUMBERING = /^(#?\d+ ?[.):、．-] ?|\d+ |\d+(?=\p{sc=Han})|[-•*·] )(?=\p{L})/u;
export const withoutNumbering = (cell: string): string => cell.replace(NUMBERING, "");

export const isHan = (text: string): boolean => /^[\p{sc=Han} ]+$/u.test(text);

/** A last digit tells twins apart. */
export const isLikeName = (text: string): boolean => /^['‘’"“]?\p{L}[^\d@:;*=<>|/\\]*( \d)?$/u.test(text);

const share = (cells: Row, test: (cell: string) => boolean): number =>
  cells.filter(test).length / cells.length;

function byContents(rows: readonly Row[]): Pick<Layout, "heading" | "first" | "last"> {
  const columns = Array.from({ length: widthOf(rows) }, (_, index) =>
    rows.map((row) => withoutNumbering(row[index] ?? "")),
  );
  // A column of sexes or of the class's name has few different words.
  const named = columns.map(
    (cells) =>
      share(cells, (cell) => isLikeName(cell) && (cell.length > 1 || isHan(cell))) > 0.5 &&
      (cells.length < 4 || new Set(cells).size > 2),
  );
  const first = Math.max(0, named.indexOf(true));
  const isWhole =
    share(columns[first] ?? [], (cell) => /[ ,]/.test(cell) || (isHan(cell) && cell.length > 1)) > 0.7;
  const hasDigit = (cell: string): boolean => /\d/.test(cell);
  const hasHeading = columns.some(
    ([top = "", ...rest]) => top !== "" && !hasDigit(top) && share(rest, hasDigit) === 1,
  );
  return {
    heading: hasHeading && rows.length > 2 ? 0 : undefined,
    first,
    last: !isWhole && named[first + 1] ? first + 1 : undefined,
  };
}

export const widthOf = (rows: readonly Row[]): number =>
  rows.reduce((most, row) => Math.max(most, row.length), 0);

export function likelyLayout(rows: readonly Row[]): Layout {
  // A title such as "Students" may stand above the real headings, which fill more cells.
  const [found] = rows
    .slice(0, MOST_ROWS_ABOVE)
    .flatMap((row, heading) => {
      const columns = underHeadings(row);
      return columns ? [{ layout: { heading, ...columns }, filled: row.filter(Boolean).length }] : [];
    })
    .sort((a, b) => b.filled - a.filled);
  return { ...(found?.layout ?? byContents(rows)), turns: true };
}
