import { useEffect, useState } from "preact/hooks";

/** Whether a value has stayed the same for this many milliseconds. */
export function useIsStable(value: string, time: number): boolean {
  const [stable, setStable] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(setStable, time, value);
    setStable(null);
    return () => clearTimeout(timer);
  }, [value, time]);
  return stable === value;
}
