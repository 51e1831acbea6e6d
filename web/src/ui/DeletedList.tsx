import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Deleted } from "../state/trash";
import { Button, when } from "./Controls";

interface Props {
  items: Deleted[];
  onChange: () => unknown;
}

/** What has been deleted, the latest first. It opens by itself when something joins it. */
export function DeletedList({ items, onChange }: Props): JSX.Element | null {
  const [shownAt] = useState(Date.now);
  if (items.length === 0) return null;
  const latestFirst = items.toSorted((one, other) => other.time - one.time);
  return (
    <details class="deleted" open={items.some(({ time }) => time >= shownAt)}>
      <summary>Deleted</summary>
      <ul class="list">
        {latestFirst.map((item) => (
          <Row key={`${item.time} ${item.name}`} item={item} onChange={onChange} />
        ))}
      </ul>
    </details>
  );
}

function Row({ item, onChange }: { item: Deleted; onChange: () => unknown }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const andTell = (action: () => unknown) => async (): Promise<void> => {
    await action();
    await onChange();
  };
  return (
    <li>
      <span class="grow">
        {item.name}{" "}
        <small class="dim">{isAsking ? "This cannot be undone." : when(item.time)}</small>
      </span>
      {isAsking ? (
        <>
          <Button class="danger" onClick={andTell(item.purge)}>
            Delete for good
          </Button>
          <Button onClick={() => setAsking(false)}>Keep</Button>
        </>
      ) : (
        <>
          <Button aria-label={`Restore ${item.name}`} onClick={andTell(item.restore)}>
            Restore
          </Button>
          <Button class="quiet" aria-label={`Erase ${item.name}`} onClick={() => setAsking(true)}>
            Erase
          </Button>
        </>
      )}
    </li>
  );
}
