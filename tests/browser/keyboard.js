// Somebody with no pointer, who listens to the page.
import assert from "node:assert/strict";

/** What keeps the focus from being seen, if anything. */
function focusFault() {
  const focused = document.activeElement;
  if (focused === document.body) return "nothing has the focus";
  const name = focused.outerHTML.slice(0, 120);
  // A field with a unit has the ring round both.
  const styles = [focused, focused.parentElement].map((element) => getComputedStyle(element));
  if (!styles.some(({ outlineStyle, opacity }) => outlineStyle !== "none" && opacity !== "0"))
    return `no ring round ${name}`;
  const { left, top, width, height } = focused.getBoundingClientRect();
  const shows = (share) =>
    focused.contains(document.elementFromPoint(left + share * width, top + share * height));
  return [0.5, 0.1, 0.9].some(shows) ? undefined : `${name} is covered or out of view`;
}

export const assertFocusShows = async ({ page }) => assert.equal(await page.evaluate(focusFault), undefined);

/** Presses Tab, or Shift and Tab, until the focus is on the control. It must be seen at every stop. */
export async function tabTo({ page }, control) {
  const wanted = await control.elementHandle();
  for (let presses = 0; presses < 90; presses++) {
    const key = await wanted.evaluate((element) => {
      if (element === document.activeElement) return undefined;
      const isAhead =
        element.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_PRECEDING;
      return isAhead ? "Tab" : "Shift+Tab";
    });
    if (!key) return;
    await page.keyboard.press(key);
    const fault = await page.evaluate(focusFault);
    // Tab leaves the page at its end, and comes round.
    if (fault !== "nothing has the focus") assert.equal(fault, undefined);
  }
  assert.fail(`Tab never reaches ${control}`);
}

/** Waits until the bench's live region has said it. */
export const hears = ({ page }, text) =>
  page.locator("#bench-news[aria-live=polite]").getByText(text).first().waitFor({ state: "attached" });
