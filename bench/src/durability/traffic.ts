import { Random } from '../../../packages/cli/src/sample/random.ts';
import { SyntheticChat } from '../scale/synthetic-chat.ts';

/** One message, in no provider's shape. */
export type Step =
  | { readonly kind: 'request' | 'reply'; readonly text: string }
  | { readonly kind: 'call'; readonly text: string; readonly id: string; readonly path: string }
  | { readonly kind: 'result'; readonly text: string; readonly id: string };

const NOUNS = ['order', 'account', 'ticket', 'batch', 'region', 'payment', 'upload', 'profile'] as const;
const VERBS = ['load', 'parse', 'merge', 'check', 'queue', 'render'] as const;

/** Seeded, synthetic work of a coding agent, in which new identifiers keep appearing. */
export class Traffic {
  readonly #random: Random;
  readonly #sentences: SyntheticChat;

  constructor(seed: number) {
    this.#random = new Random(seed);
    this.#sentences = new SyntheticChat(1, { seed });
  }

  /** About 13 tokens a sentence. */
  prose(sentences: number): string {
    return Array.from({ length: sentences }, () => this.#sentences.text()).join(' ');
  }

  /** About 17 tokens a line. */
  code(lines: number): string {
    const random = this.#random;
    const name = (): string => `${random.pick(NOUNS)}${random.between(1, 999)}`;
    const line = (): string =>
      `  const ${name()} = await ${random.pick(VERBS)}_${name()}(${name()}, { limit: ${random.between(1, 500)} });`;
    return Array.from({ length: lines }, line).join('\n');
  }

  toolRound(lines: number): Step[] {
    const random = this.#random;
    const id = `call_${random.between(0, 2 ** 31)}`;
    const path = `src/${random.pick(NOUNS)}/${random.pick(VERBS)}-${random.between(1, 99)}.ts`;
    return [
      { kind: 'call', id, path, text: this.prose(2) },
      { kind: 'result', id, text: this.code(lines) },
    ];
  }

  /** A request, up to six tool rounds of which a tenth are long, and a reply that holds code half of the time. */
  task(): Step[] {
    const random = this.#random;
    const lines = (): number =>
      random.between(1, 10) === 1 ? random.between(100, 300) : random.between(5, 50);
    const block = random.between(0, 1) ? `\n\n\`\`\`ts\n${this.code(random.between(5, 30))}\n\`\`\`` : '';
    return [
      { kind: 'request', text: this.prose(random.between(1, 8)) },
      ...Array.from({ length: random.between(0, 6) }, () => this.toolRound(lines())).flat(),
      { kind: 'reply', text: this.prose(random.between(4, 16)) + block },
    ];
  }
}
