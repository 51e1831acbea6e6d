import type { JSX } from "preact";
import { game } from "../state/workspace";

/** Says so, where odds start from a game in play and not from the ruleset's own characters. */
export function AsPlayed(): JSX.Element | null {
  return game.value && <p class="dim">This is for the characters as they now stand in Play.</p>;
}
