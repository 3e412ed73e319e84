import { type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import { formatCount } from './format.ts';
import './data.css';

/** The start of a long list, and a button for more while there is more. */
export function useShown<Value>(values: readonly Value[], step = 100): [readonly Value[], ReactNode] {
  const [count, setCount] = useState(step);
  const rest = values.length - count;
  const more = rest > 0 && (
    <Button className="show-more" onClick={() => setCount(count + step)}>
      Show more ({formatCount(rest)} left)
    </Button>
  );
  return [values.slice(0, count), more];
}
