/** Makes a double tap one action, even where its second half lands on something new. */

/** What most systems allow between the halves of a double click. */
const DOUBLE_MS = 500;
/** A finger does not land twice on one pixel. */
const NEAR_PIXELS = 30;
const CONTROLS = "button, summary, input[type=checkbox]";

/** The class of a button whose every press counts. */
export const REPEATS = "repeats";

export function ignoreDoubleTaps(): void {
  let last: { time: number; point: Point | null } | null = null;
  let pointer: Point | null = null;
  const listen = <Name extends keyof WindowEventMap>(
    name: Name,
    listener: (event: WindowEventMap[Name]) => void,
  ): void => addEventListener(name, listener, { capture: true });

  listen("pointerdown", ({ clientX, clientY }) => {
    pointer = [clientX, clientY];
  });
  listen("beforeinput", ({ inputType }) => {
    if (inputType !== "insertLineBreak") last = null;
  });
  listen("keydown", (event) => {
    pointer = null;
    if (event.key !== "Enter" && event.key !== " ") last = null;
    else if (event.repeat && controlOf(event)) event.preventDefault();
  });
  const isSecond = ({ timeStamp }: Event): boolean =>
    last !== null && timeStamp - last.time < DOUBLE_MS && isSamePlace(last.point, pointer);
  // It would move the focus, or select a word.
  listen("mousedown", (event) => {
    if (isSecond(event)) event.preventDefault();
  });
  listen("click", (event) => {
    if (!event.isTrusted || !controlOf(event)) return;
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { time: event.timeStamp, point: pointer };
  });
}

type Point = [x: number, y: number];

function controlOf({ target }: Event): Element | null {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  return control?.classList.contains(REPEATS) ? null : control;
}

/** With `null` for the keyboard. */
function isSamePlace(one: Point | null, other: Point | null): boolean {
  if (!one || !other) return one === other;
  return Math.hypot(one[0] - other[0], one[1] - other[1]) < NEAR_PIXELS;
}
