// A double click is one decision. By its second half the button may have a new job, or another may be in its place.

const CONTROLS = "button,summary,label,a,input[type=checkbox],input[type=radio]";
/** Safari does not count a finger's taps, so they are counted here. */
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

const controlOf = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest(CONTROLS) : null;

/** For every control of the page, but for one that has `data-repeats` and took the first click too. */
export function ignoreSecondClicks(): void {
  let lastPress: PointerEvent | undefined;
  let tappedAgain = false;
  let first: Element | null = null;
  const onPress = (press: PointerEvent): void => {
    tappedAgain =
      press.pointerType !== "mouse" &&
      lastPress !== undefined &&
      press.timeStamp - lastPress.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(press.clientX - lastPress.clientX, press.clientY - lastPress.clientY) < DOUBLE_TAP_PX;
    lastPress = press;
  };
  const onClick = (click: MouseEvent): void => {
    // A key's click, or a script's, has no count.
    if (click.detail === 0) return;
    const control = controlOf(click);
    if (click.detail === 1 && !tappedAgain) {
      first = control;
    } else if (control && !(control === first && control.hasAttribute("data-repeats"))) {
      click.preventDefault();
      click.stopPropagation();
    }
  };
  // Enter clicks again for as long as it is held.
  const onKey = (key: KeyboardEvent): void => {
    if (key.repeat && key.key === "Enter" && controlOf(key)?.hasAttribute("data-repeats") === false)
      key.preventDefault();
  };
  window.addEventListener("keydown", onKey, { capture: true });
  window.addEventListener("pointerdown", onPress, { capture: true });
  window.addEventListener("click", onClick, { capture: true });
}
