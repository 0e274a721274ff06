// Two packages carry much that the page never uses, and that a bundler cannot see to be unused. Their versions are
// pinned, and the build stops if a line that is named here has changed.
import { readFile } from "node:fs/promises";

/** uPlot's own switches for these are not in its package. A chart has linear axes, lines and points, and no more. */
const UPLOT = [
  ["const mode = self.mode;", "const mode = 1;"],
  [/^\tconst show(Legend|Cursor) =.*$/gm, ""],
  [/\bshow(Legend|Cursor)\b|\bcursorFocus\b(?! =)|\bselect\.show\b/g, "false"],
  [/let isTime = .*;/g, "const isTime = false;"],
  [/\bisTime\b(?! =)/g, "false"],
  [/^\tconst _(tzDate|fmtDate|timeAxisSplits|timeAxisVals|timeSeriesVal) .*$/gm, ""],
  [/\b(sc|wsc|scale|scaleX)\.distr\b/g, "1"],
  [/^const \[ timeIncrs.*$/gm, ""],
  [/^\tself\.(setSelect|setSeries|setLegend|addSeries|delSeries|addBand|setBand|delBand|pub) = \w+;$/gm, ""],
  [/self\.setCursor = /, "const setCursor = "],
  [/^\t(uPlot\.(fmtDate|tzDate) .*|\(paths\.(stepped|bars|spline) .*)$/gm, ""],
  [/^\tevents(\[.*\]|\.\w+) += \w+;$/gm, ""],
  [/events\["setSeries"\] = /, "const onSetSeries = "],
].map(
  ([from, to]) =>
    (source) =>
      replaced(source, from, to),
);

/** The only messages of descriptor.proto that the page's schema is written in. */
const DESCRIBING = /^((File|Field|Oneof|Enum|EnumValue)?DescriptorProto|(Message|Field|EnumValue)Options)$/;

/** The others stay as empty shells, since the generated code finds a message by its place. */
function withoutUnusedMessages(_, json) {
  const file = JSON.parse(json);
  const shell = ({ name, nestedType, enumType }) => ({
    name,
    nestedType: nestedType?.map(shell),
    enumType: enumType?.map((each) => ({ ...each, value: each.value.slice(0, 1) })),
  });
  file.messageType = file.messageType.map((each) => (DESCRIBING.test(each.name) ? each : shell(each)));
  return `boot(${JSON.stringify(file)});`;
}

const DESCRIPTOR = [
  (source) => replaced(source, /boot\((.*)\);/, withoutUnusedMessages),
  (source) =>
    replaced(
      source,
      /export var (\w+);\n\(function \(\1\) \{([^}]*)\}\)\(.*\);/g,
      "export const $1 = /*@__PURE__*/ (function ($1) {$2 return $1; })({});",
    ),
];

function replaced(source, from, to) {
  const result = source.replace(from, to);
  if (result === source) throw new Error(`The package has changed: nothing matches ${from}.`);
  return result;
}

export const trimmedPackages = {
  name: "trim",
  setup(build) {
    const trim = (filter, cuts) =>
      build.onLoad({ filter }, async ({ path }) => ({
        contents: cuts.reduce((source, cut) => cut(source), await readFile(path, "utf8")),
      }));
    trim(/uPlot\.esm\.js$/, UPLOT);
    trim(/protobuf\/descriptor_pb\.js$/, DESCRIPTOR);
  },
};
