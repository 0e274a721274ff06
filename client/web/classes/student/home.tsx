// Where a student of a class finds their lessons, homework and marks.
import { LogOut, WifiOff } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../../base/text";
import { goTo, signStudentOut } from "../../model/route";
import type { Link } from "../../net/link";
import type { ClassLesson, Home } from "../../proto/classes_pb";
import { Banner } from "../../widgets/banner";
import { Brand } from "../../widgets/brand";
import { Button } from "../../widgets/button";
import { LanguageChoice } from "../../widgets/language";
import { LessonLink } from "../lesson_link";
import { useRefreshing } from "../refreshing";
import { SharedDeviceSwitch } from "../shared_device";
import { type Agenda, agendaOf } from "./agenda";
import "./home.css";

const TITLES = {
  now: "classes.home.now",
  toDo: "classes.home.toDo",
  returned: "classes.home.returned",
  handedIn: "classes.home.handedIn",
  earlier: "classes.home.earlier",
} as const satisfies Record<keyof Agenda, string>;

/** A year's lessons would push the rest out of sight. All that is still to do is always shown. */
const FIRST_SHOWN = 3;

function Progress({
  lesson: { own, homework, ended },
  place,
}: {
  lesson: ClassLesson;
  place: keyof Agenda;
}): VNode {
  const { started, answered = 0, questions = 0, handedIn, late, points, outOf = 0, mark } = own ?? {};
  const isOpen = homework && !handedIn && place !== "returned";
  return (
    <>
      {place === "now" && <strong>{t("classes.home.join")}</strong>}
      {place === "earlier" && ended && <span>{t("classes.lesson.ended")}</span>}
      {isOpen && !started && <span>{t("classes.home.notStarted")}</span>}
      {isOpen && started && (
        <span>
          {questions > 0 ? t("classes.home.answered", { answered, questions }) : t("classes.home.started")}
        </span>
      )}
      {late && (
        <span class="problem">{handedIn ? t("classes.home.handedInLate") : t("classes.home.late")}</span>
      )}
      {place === "handedIn" && <span>{t("classes.home.notReturned")}</span>}
      {place === "returned" && points !== undefined && outOf > 0 && (
        <strong>{t("classes.home.points", { points, outOf })}</strong>
      )}
      {place === "returned" && mark && <strong>{rich("classes.home.mark", { mark })}</strong>}
    </>
  );
}

function Part({ place, lessons }: { place: keyof Agenda; lessons: readonly ClassLesson[] }): VNode | null {
  const [all, setAll] = useState(place === "now" || place === "toDo");
  if (lessons.length === 0 && place !== "toDo") return null;
  return (
    <section aria-label={t(TITLES[place])}>
      <h2>{t(TITLES[place])}</h2>
      {lessons.length === 0 && <p class="quiet">{t("classes.home.nothingToDo")}</p>}
      <ul>
        {(all ? lessons : lessons.slice(0, FIRST_SHOWN)).map((lesson) => (
          <LessonLink key={lesson.code} lesson={lesson}>
            <Progress lesson={lesson} place={place} />
          </LessonLink>
        ))}
      </ul>
      {!all && lessons.length > FIRST_SHOWN && (
        <Button label={t("classes.showAll", { count: lessons.length })} onClick={() => setAll(true)} />
      )}
    </section>
  );
}

export function HomeScreen({ home, link }: { home: Home; link: Link }): VNode {
  const { code, name, className } = home;
  useRefreshing(link, () => link.command({ case: "readClass", value: { code } }));
  useEffect(() => {
    document.title = `${className} · ropelab`;
  }, [className]);
  const agenda = agendaOf(home.lessons, Date.now() / 1000);
  return (
    <main class="home">
      <header class="row">
        <Brand />
        <LanguageChoice />
        <Button icon={LogOut} label={t("classroom.seat.signOut")} onClick={signStudentOut} />
      </header>
      <div>
        <h1>
          <bdi>{name}</bdi>
        </h1>
        <p class="quiet">
          <bdi>{className}</bdi> · <span class="code">{code}</span>
        </p>
      </div>
      {link.status.value.state === "reconnecting" && (
        <Banner tone="refusal" icon={WifiOff} role="status">
          <p>{t("classes.home.noAnswer")}</p>
        </Banner>
      )}
      {(Object.keys(TITLES) as (keyof Agenda)[]).map((place) => (
        <Part key={place} place={place} lessons={agenda[place]} />
      ))}
      <footer>
        <SharedDeviceSwitch />
        <Button label={t("classes.home.otherCode")} onClick={() => goTo()} />
      </footer>
    </main>
  );
}
