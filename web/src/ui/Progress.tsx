import type { JSX } from "preact";
import type { Engine } from "../engine/engine";
import { Button } from "./Controls";
import { useIsStable } from "./useIsStable";
import type { Job } from "./useJob";

/** Quicker work shows nothing, so that the page does not flicker. */
const PATIENCE_MS = 300;

interface Props {
  engine: Engine;
  job: Pick<Job<unknown>, "state" | "stop"> & { again?: () => void };
}

/** The progress of long work, and a way to stop it. */
export function Progress({ engine, job }: Props): JSX.Element | null {
  const isLong = useIsStable(job.state, PATIENCE_MS);
  if (job.state === "stopped") {
    return (
      <div class="working" role="status">
        <span>Stopped. Nothing has changed.</span>
        {job.again && <Button onClick={job.again}>Try again</Button>}
      </div>
    );
  }
  const share = engine.progress.value;
  return isLong && job.state === "busy" ? (
    <div class="working">
      {share === null ? (
        <progress key="unknown" aria-label="Working" />
      ) : (
        <progress aria-label="Working" value={share} />
      )}
      <Button onClick={job.stop}>Stop</Button>
    </div>
  ) : null;
}
