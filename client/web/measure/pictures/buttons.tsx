// What draws a graph's picture is fetched at the first press.
import { ImageDown } from "lucide";
import type { VNode } from "preact";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import type { KitProps } from "../kit";
import type { PointsProps } from "../table/plot";
import type { Figure } from "./figure";
import type * as Figures from "./figures";
import "./buttons.css";

interface DownloadProps {
  lesson: Lesson;
  /** Of the file. */
  name: string;
  /** Over the picture. */
  title?: string;
}

function Download({
  lesson,
  name,
  title = lesson.title,
  of,
}: DownloadProps & { of: (figures: typeof Figures) => Figure }): VNode {
  const save = (): unknown =>
    import("./figures")
      .then((figures) => figures.downloadFigure(name, { ...of(figures), title }))
      .catch((error: unknown) => {
        console.error(error);
        lesson.notices.tell(t("measure.picture.failed"), "refusal");
      });
  return (
    <div class="row fill picture-download">
      <Button icon={ImageDown} label={t("measure.picture.download")} onClick={save} />
    </div>
  );
}

export const GraphDownload = ({ kit, name }: KitProps & { name: string }): VNode => (
  <Download
    lesson={kit.bench.lesson}
    name={name}
    title={inOwnLanguage(kit.bench.source.scene.value?.title ?? "")}
    of={({ graphFigure }) => graphFigure(kit)}
  />
);

export const PlotDownload = (props: DownloadProps & PointsProps): VNode => (
  <Download {...props} of={({ plotFigure }) => plotFigure(props)} />
);
