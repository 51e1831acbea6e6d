import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { GameStatus } from "../engine/bindings";
import { Button } from "../ui/Controls";

interface Props {
  status: GameStatus;
  chosen: string;
  onChoose: (name: string) => void;
}

/** Everyone at a glance, in the turn order. */
export function Roster({ status, chosen, onChoose }: Props): JSX.Element {
  const { characters, turn, round } = status;
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current
      ?.querySelector("[aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);
  return (
    <>
      {round !== null && (
        <h2 class="round">
          Round {round}
          {turn && `: ${turn}'s turn`}
        </h2>
      )}
      {characters.length === 0 && <p class="dim">Nobody is here yet. Add someone, under More.</p>}
      <ul class="roster" ref={list}>
        {characters.map(({ name, brief, conditions }) => (
          <li key={name} class={name === turn ? "on-turn" : ""}>
            <Button class="card" aria-pressed={name === chosen} onClick={() => onChoose(name)}>
              <b>{name}</b>
              <small>{brief.map((field) => field.join("\u00a0")).join(" · ")}</small>
              {conditions.length > 0 && <small class="notice">{conditions.join(", ")}</small>}
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
