/** The second half of a double click must not act on something that the first half has uncovered. */

// A press within so many milliseconds and pixels of a click may be the second half of a double click.
const DOUBLE_CLICK_TIME = 500;
const DOUBLE_CLICK_REACH = 24;

export function guardDoubleClicks() {
  /** @type {{button: HTMLElement, click: MouseEvent} | null} */
  let first = null;
  const hasGone = () => Boolean(first && !first.button.offsetParent);

  /** @param {MouseEvent} click */
  const guardClick = (click) => {
    if (click.detail > 1 && hasGone()) {
      click.preventDefault();
      return click.stopPropagation();
    }
    const button = click.target instanceof Element && click.target.closest("button");
    first = button ? { button, click } : null;
  };
  // A stroke begins at the press, which does not say whether it is a second one.
  /** @param {PointerEvent} press */
  const guardPress = (press) => {
    if (!first || press.timeStamp - first.click.timeStamp > DOUBLE_CLICK_TIME) return;
    const moved = Math.hypot(press.clientX - first.click.clientX, press.clientY - first.click.clientY);
    if (moved < DOUBLE_CLICK_REACH && hasGone()) press.stopPropagation();
  };
  document.addEventListener("click", guardClick, { capture: true });
  document.addEventListener("pointerdown", guardPress, { capture: true });
}
