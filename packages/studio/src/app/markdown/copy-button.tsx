import { Check, Copy, X } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';

const SHOWN_MS = 1500;
const OUTCOMES = {
  copied: { Icon: Check, words: 'Copied' },
  refused: { Icon: X, words: 'The browser refused to copy' },
} as const;

interface CopyButtonProps {
  readonly label: string;
  /** Read at the click. */
  readonly text: () => string;
}

export function CopyButton({ label, text }: CopyButtonProps): ReactElement {
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome('copied');
    } catch {
      setOutcome('refused');
    }
  };
  const { Icon, words } = outcome ? OUTCOMES[outcome] : { Icon: Copy, words: label };
  return (
    <button type="button" className="copy-button" aria-label={words} title={words} onClick={copy}>
      <Icon size={14} aria-hidden />
    </button>
  );
}
