import { Failure } from "../engine/failure";
import { offerUndo } from "../state/notifications";
import { MOST_PINS } from "../state/project";
import { change, project } from "../state/workspace";

export function isPinned(line: string): boolean {
  return project.value.pins.includes(line.trim());
}

export function togglePin(line: string): void {
  const [{ pins }, pin] = [project.value, line.trim()];
  if (isPinned(pin)) {
    change({ pins: pins.filter((other) => other !== pin) });
    offerUndo(`Unpinned ${pin}.`, () => isPinned(pin) || togglePin(pin));
  } else if (pins.length < MOST_PINS) change({ pins: [...pins, pin] });
  else throw Failure.saying(`there is room for ${MOST_PINS} pinned questions`, "unpin one first");
}
