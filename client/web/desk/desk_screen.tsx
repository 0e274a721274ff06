import { Copy, LogOut, WifiOff } from "lucide";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { signIn, signOut } from "../model/route";
import { tellOfBoth } from "../plans/consulting";
import { PlanEditor, type Saving } from "../plans/editor";
import { Mistake } from "../plans/plan_draft";
import { Banner } from "../widgets/banner";
import { Brand } from "../widgets/brand";
import { Button } from "../widgets/button";
import { ConfirmButton } from "../widgets/confirm_button";
import { Toasts } from "../widgets/toasts";
import { PastLessons } from "./past/past_lessons";
import { PlanSheet } from "./plan_sheet";
import { ShelfLinks, Shelves } from "./shelves";
import { ClosedDesk } from "./sign_in";
import { TeachersDesk } from "./teachers_desk";
import "./desk_screen.css";

/** The plan that is being changed or, failing that, read. */
function OpenPlan({ desk }: { desk: TeachersDesk }): VNode | null {
  const { scenes = [], plans = [] } = desk.contents.value ?? {};
  const work = desk.editing.work.value;
  if (!work) {
    const summary = plans.find(({ name }) => name === desk.reading.value);
    return summary ? <PlanSheet key={summary.name} desk={desk} summary={summary} /> : null;
  }
  const keepAs =
    (name?: string, revision?: string): Saving["save"] =>
    async (value, _, consult) => {
      const { refusal, keptBeside } = await desk.keepPlan({ case: "plan", value }, name, revision);
      if (refusal) throw new Mistake(refusal);
      desk.editing.update({ unsaved: false });
      if (keptBeside) await tellOfBoth(consult);
      desk.editing.close();
      return "";
    };
  const savings = work.name
    ? [
        { label: "Save as a copy", icon: Copy, save: keepAs() },
        { label: "Save", save: keepAs(work.name, work.revision) },
      ]
    : [{ label: "Keep as my own", save: keepAs() }];
  return <PlanEditor editing={desk.editing} work={work} supplies={{ scenes }} savings={savings} />;
}

function SignOut({ desk }: { desk: TeachersDesk }): VNode {
  // The desk's own draft is in its editor, which stands over this button.
  return !desk.editing.work.value && desk.hasUnsavedPlans ? (
    <ConfirmButton
      label="Sign out"
      icon={LogOut}
      question="Discard a lesson’s unsaved steps?"
      act={signOut}
    />
  ) : (
    <Button label="Sign out" icon={LogOut} onClick={signOut} />
  );
}

export function DeskScreen({ teacherKey }: { teacherKey: string }): VNode {
  const desk = useMemo(() => new TeachersDesk(teacherKey), [teacherKey]);
  useEffect(() => {
    document.title = "Desk · ropelab";
    desk.link.open();
    return () => desk.link.close();
  }, [desk]);

  const status = desk.link.status.value;
  const contents = desk.contents.value;
  if ("text" in status) return <ClosedDesk why={status.text} back={() => signIn(undefined)} />;
  return (
    <main class="desk" aria-busy={desk.opening.value}>
      <header>
        <h1>
          <Brand />
        </h1>
        <ShelfLinks />
        <SignOut desk={desk} />
      </header>
      <div class="notices">
        {status.state === "reconnecting" && (
          <Banner tone="refusal" icon={WifiOff} role="status">
            <p>The server does not answer. Check that it is running. This page keeps trying.</p>
          </Banner>
        )}
        <Toasts notices={desk.notices} />
      </div>
      <PastLessons link={desk.link} notices={desk.notices} contents={contents} />
      {contents ? <Shelves desk={desk} contents={contents} /> : <p class="quiet">Fetching the library…</p>}
      <OpenPlan desk={desk} />
    </main>
  );
}
