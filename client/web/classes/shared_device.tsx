import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { isSharedDevice, setSharedDevice } from "../net/kept_students";
import { Toggle } from "../widgets/toggle";

export function SharedDeviceSwitch(): VNode {
  const [shared, setShared] = useState(isSharedDevice);
  const turn = (on: boolean): void => {
    setSharedDevice(on);
    setShared(on);
  };
  return (
    <div>
      <Toggle label={t("classes.device.shared")} on={shared} turn={turn} />
      <p class="quiet">{shared ? t("classes.device.forgets") : t("classes.device.remembers")}</p>
    </div>
  );
}
