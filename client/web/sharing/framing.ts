// Good manners in somebody else's page.
import { isFramed } from "../model/route";

/** Until somebody has clicked or tapped in the frame, the wheel and a swipe scroll the page round it. */
export function leaveScrollingAlone(): void {
  if (!isFramed) return;
  const { classList } = document.documentElement;
  const mark = (): unknown => classList.toggle("passed-by", !document.hasFocus());
  classList.add("framed");
  mark();
  addEventListener("focus", mark);
  addEventListener("blur", mark);
  addEventListener("wheel", (event) => document.hasFocus() || event.stopPropagation(), {
    capture: true,
    passive: true,
  });
}

/** A course page may hold many frames, and each copy takes one of the server's places. */
export function whenInSight(act: () => void): void {
  if (!isFramed) return act();
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    act();
  });
  observer.observe(document.documentElement);
}
