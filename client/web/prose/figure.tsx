import { base64Encode } from "@bufbuild/protobuf/wire";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { t } from "../base/text";
import type { Picture } from "../proto/plan_pb";
import { Dialog } from "../widgets/dialog";

/** Its type is always one that runs no script, whatever the bytes are, and also in a tab of its own. */
function addressOf(image: Uint8Array): string {
  const type = image[0] === 0xff ? "jpeg" : image[0] === 0x89 ? "png" : "webp";
  return `data:image/${type};base64,${base64Encode(image)}`;
}

interface FigureProps {
  /** Absent while it is on its way, or if the plan lacks it. */
  picture?: Picture;
  description: string;
  /** Then it may be inside a button, and is none itself. */
  small?: boolean;
}

export function Figure({ picture, description, small }: FigureProps): VNode {
  const [enlarged, setEnlarged] = useState(false);
  const image = picture?.image;
  const address = useMemo(() => image && addressOf(image), [image]);
  const alt = description.trim() || t("prose.picture.undescribed");
  if (!address) return <span class="figure absent">{t("prose.picture.absent", { description: alt })}</span>;
  const shown = <img src={address} alt={alt} />;
  if (small) return <span class="figure small">{shown}</span>;
  return (
    <>
      <button
        type="button"
        class="figure"
        title={t("prose.picture.enlarge")}
        onClick={() => setEnlarged(true)}
      >
        {shown}
      </button>
      {enlarged && (
        <Dialog title={t("prose.picture.title")} close={() => setEnlarged(false)} actions={description}>
          <div class="figure enlarged">{shown}</div>
        </Dialog>
      )}
    </>
  );
}
