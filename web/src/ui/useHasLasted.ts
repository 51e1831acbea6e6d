import { useEffect, useState } from "preact/hooks";

/** Whether a value has stayed the same for this many milliseconds. */
export function useHasLasted(value: string, time: number): boolean {
  const [lasted, setLasted] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(setLasted, time, value);
    setLasted(null);
    return () => clearTimeout(timer);
  }, [value, time]);
  return lasted === value;
}
