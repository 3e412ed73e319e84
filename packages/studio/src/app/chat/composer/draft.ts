import { useRoutedSession } from '../../api/routed-session.ts';
import { Cell } from '../../ui/cell.ts';
import { readStored, writeStored } from '../../ui/storage.ts';
import { perSession } from '../per-session.ts';

const joined = (...texts: string[]): string => texts.filter(Boolean).join('\n\n');

/** What the user is typing. It stays in the browser's storage until the server has it. */
export class Draft extends Cell<string> {
  private readonly onTheirWay = new Set<{ readonly text: string }>();

  constructor(private readonly key: string) {
    super(readStored(key) ?? '');
  }

  override set(text: string): void {
    writeStored(this.key, joined(...[...this.onTheirWay].map((sent) => sent.text), text) || undefined);
    super.set(text);
  }

  /** Empties the field at once, and puts the text back if `deliver` rejects. */
  async send(deliver: () => Promise<unknown>): Promise<void> {
    const sent = { text: this.get() };
    this.onTheirWay.add(sent);
    this.set('');
    let isDelivered = false;
    try {
      await deliver();
      isDelivered = true;
    } finally {
      this.onTheirWay.delete(sent);
      this.set(joined(isDelivered ? '' : sent.text, this.get()));
    }
  }
}

const draftOf = perSession((key) => new Draft(`tierline-studio-draft ${key}`));

export const useDraft = (): Draft => draftOf(useRoutedSession());
