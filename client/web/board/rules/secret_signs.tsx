// Reminds a teacher of what the class cannot see.
import { computed } from "@preact/signals";
import { EyeOff } from "lucide";
import type { VNode } from "preact";
import { boundsOf } from "../../base/geometry";
import { rich, t } from "../../base/text";
import { outlineOf } from "../../equipment/catalogue";
import { inWords, valueNames } from "../../equipment/rule_names";
import { Icon } from "../../widgets/icon";
import type { Overlay } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { rulesOf } from "./access";
import "./secret_signs.css";

const BADGE_PX = 11;
/** Of the icon's 24 units. */
const ICON_SCALE = 0.62;

/** A crossed-out eye on each part that has a hidden value. */
export function secretBadges({ lesson, source }: BenchSession): Overlay {
  const eye = new Path2D();
  for (const [, { d }] of EyeOff) eye.addPath(new Path2D(String(d)));
  const secretive = computed(() => {
    const book = rulesOf(lesson, source);
    const pieces = lesson.isTeacher.value && book.keepsSecrets ? source.scene.value?.equipment : undefined;
    return new Set(
      pieces?.filter((piece) => valueNames(piece).some((name) => book.hides(name))).map(({ id }) => id),
    );
  });
  return (pen, { parts }) => {
    const { ctx, colours, px } = pen;
    for (const part of parts) {
      const box = secretive.value.has(part.id) && boundsOf([outlineOf(part)]);
      if (!box) continue;
      const at = { x: box.right + 5 * px, y: box.top + 5 * px };
      pen.disc(at, BADGE_PX * px, colours.surface, colours.muted, 1);
      pen.inPixels(at, () => {
        ctx.scale(ICON_SCALE, ICON_SCALE);
        ctx.translate(-12, -12);
        ctx.lineWidth = 2.2;
        ctx.strokeStyle = colours.ink;
        ctx.stroke(eye);
      });
    }
  };
}

export function SecretsCard({ bench: { lesson, panel } }: { bench: BenchSession }): VNode | null {
  const hidden = rulesOf(lesson).rules.hidden.map((rule) => inWords(rule, lesson.live.scene.value));
  if (!lesson.isTeacher.value || hidden.length === 0) return null;
  return (
    <button
      type="button"
      class="button secrets float"
      title={t("board.secrets.list", { secrets: hidden.join("; ") })}
      onClick={() => (panel.value = "bench")}
    >
      <Icon of={EyeOff} />
      <span>
        {rich("board.secrets.count", {
          count: hidden.length,
          wide: (children) => <span class="wide-only">{children}</span>,
        })}
      </span>
    </button>
  );
}
