import { LENGTHS, SyntheticChat } from '../scale/synthetic-chat.ts';

export const SYSTEM = 'You are a careful engineer. Answer briefly.';

export interface Said {
  readonly role: 'user' | 'assistant';
  readonly content: string;
}

export interface Turn {
  readonly ms: number;
  /** How many messages the request held. A summary counts as the messages that are as long. */
  readonly sent: number;
}

export interface Contestant {
  /** Makes the request for `question`, and takes `answer` as its reply. */
  turn(question: string, answer: string): Promise<Turn>;
  close?(): Promise<void>;
}

/** The same texts for every contestant, of about 140 tokens each. */
export class Script {
  readonly #chat = new SyntheticChat(LENGTHS.medium);

  history(count: number): Said[] {
    return Array.from({ length: count }, (_, index) => ({
      role: index % 2 ? 'assistant' : 'user',
      content: this.#chat.text(),
    }));
  }

  exchange(): [question: string, answer: string] {
    return [this.#chat.text(), this.#chat.text()];
  }
}

/** As a server gets it: no object or string is one that was seen before. */
export const freshlyParsed = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

/** A request that lacks the question would be no turn at all. */
export function checkAsked(last: unknown, question: string): void {
  if (!JSON.stringify(last).includes(question)) throw new Error('A request does not end in its question.');
}
