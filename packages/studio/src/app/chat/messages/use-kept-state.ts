import { useState } from 'react';

const kept = new Map<string, unknown>();

/** For a row of the list, which is unmounted as it scrolls away and must come back at the same height. */
export function useKeptState<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (kept.has(key) ? (kept.get(key) as Value) : initial));
  return [
    value,
    (next) => {
      kept.set(key, next);
      setValue(next);
    },
  ];
}
