import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import type { Mark } from "../proto/archive_pb";
import { Button } from "../widgets/button";
import { Icon } from "../widgets/icon";
import { formatPlace, nameOf } from "./marks";
import { MARK_ICONS } from "./scrub_bar";
import type { ViewerProps } from "./viewer";
import "./mark_list.css";

const MARKS_A_PAGE = 30;

export interface MarksProps extends ViewerProps {
  readonly bench: number;
  readonly marks: readonly Mark[];
}

export function MarkList({
  viewer,
  bench,
  marks,
  beside,
}: MarksProps & { beside?: (mark: Mark) => ComponentChildren }): VNode {
  const [most, setMost] = useState(MARKS_A_PAGE);
  const newest = marks.slice(-most).reverse();
  return (
    <>
      <ul class="moments">
        {newest.map((mark, index) => (
          <li key={`${mark.save || marks.length - index}`}>
            <button
              type="button"
              title={t("replay.marks.look")}
              onClick={() => void viewer.watch(bench, Number(mark.ms))}
            >
              <Icon of={MARK_ICONS[mark.kind]} />
              <bdi>{nameOf(mark)}</bdi>
              <span class="quiet">{formatPlace(Number(mark.ms))}</span>
            </button>
            {beside?.(mark)}
          </li>
        ))}
      </ul>
      {marks.length > most && (
        <Button label={t("replay.marks.showEarlier")} onClick={() => setMost(most + MARKS_A_PAGE)} />
      )}
    </>
  );
}
