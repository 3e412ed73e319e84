import { useState } from 'react';

interface Attempt {
  readonly isBusy: boolean;
  /** What the last attempt said, or why it failed. */
  readonly message: string;
  attempt(work: () => Promise<unknown>): Promise<void>;
}

/** The hooks' functions reject when they fail, and this keeps the reason to show. */
export function useAttempt(): Attempt {
  const [isBusy, setBusy] = useState(false);
  const [message, setMessage] = useState('');
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setMessage('');
    try {
      const said = await work();
      if (typeof said === 'string') setMessage(said);
    } catch (error) {
      setMessage(error instanceof Error ? error.message : String(error));
    }
    setBusy(false);
  }
  return { isBusy, message, attempt };
}
