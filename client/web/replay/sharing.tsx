import { Copy, Link2, Link2Off } from "lucide";
import type { VNode } from "preact";
import type { Lesson } from "../model/lesson";
import { Button } from "../widgets/button";
import { copyLink } from "../widgets/clipboard";
import { ConfirmButton } from "../widgets/confirm_button";
import { Section } from "../widgets/section";
import "./sharing.css";

export function Sharing({ lesson }: { lesson: Lesson }): VNode {
  const { replayToken, replayUrl } = lesson.classroom.value ?? {};
  const share = (on: boolean): Promise<unknown> => lesson.command({ case: "shareReplay", value: { on } });
  return (
    <Section title="Link for absent students">
      <p class="quiet">
        {replayToken && !replayUrl
          ? "The link that you made earlier still works, but holds a code to join with. A new one does not, and stops the old one."
          : "Whoever has it can watch and measure this lesson’s recordings, but cannot join or change anything."}
      </p>
      {replayUrl && (
        <input
          class="shared-link"
          aria-label="Read-only link"
          readOnly
          value={replayUrl}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      <div class="row fill">
        {replayUrl ? (
          <Button icon={Copy} label="Copy link" onClick={() => copyLink(lesson.notices, replayUrl)} />
        ) : (
          <Button icon={Link2} label="Make a link" onClick={() => share(true)} />
        )}
        {replayToken && (
          <ConfirmButton
            icon={Link2Off}
            label="Revoke"
            question="Stop it for all?"
            act={() => share(false)}
          />
        )}
      </div>
    </Section>
  );
}
