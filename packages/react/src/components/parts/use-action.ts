import { useRef, useState } from 'react';
import { toError } from '../../errors.ts';

export interface Action {
  /** The name of what is under way. */
  readonly pending: string | undefined;
  /** Why the last one failed. */
  readonly error: Error | undefined;
  /** Does nothing while another is under way, and never rejects. */
  run(name: string, work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const [state, setState] = useState<{ pending?: string; error?: Error }>({});
  // Two clicks can arrive before a render.
  const isBusy = useRef(false);
  async function run(pending: string, work: () => Promise<unknown>): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    setState({ pending });
    try {
      await work();
      setState({});
    } catch (cause) {
      setState({ error: toError(cause) });
    }
    isBusy.current = false;
  }
  return { pending: state.pending, error: state.error, run };
}
