import { type Fields, fieldsOf, isAbsent, stringOf, withoutAbsent } from '../shared/json.ts';
import { jsonOf } from '../shared/nesting.ts';
import { isReceipt } from './provider-options.ts';

interface Draft {
  part: Fields;
  isOpen: boolean;
}

/** A private copy, as the SDK makes of a tool's output. */
function copy(value: unknown): unknown {
  return JSON.parse(jsonOf(value, 'stream'));
}

function optionsOf({ providerMetadata }: Fields): Fields {
  return isAbsent(providerMetadata) ? {} : { providerOptions: copy(providerMetadata) };
}

function picked(event: Fields, keys: readonly string[]): Fields {
  return copy(withoutAbsent(Object.fromEntries(keys.map((key) => [key, event[key]])))) as Fields;
}

/** The SDK's conversion for a tool without `toModelOutput`. */
function modelOutput({ type, output, error, providerExecuted }: Fields): Fields {
  if (type === 'tool-output-denied') return { type: 'execution-denied' };
  if (type === 'tool-result')
    return { type: typeof output === 'string' ? 'text' : 'json', value: copy(output) };
  if (providerExecuted) return { type: 'error-json', value: copy(error) };
  const text = error instanceof Error ? error.message : error;
  return {
    type: 'error-text',
    value: typeof text === 'string' ? text : jsonOf(text ?? 'unknown error', 'stream'),
  };
}

/** Builds one step's messages from the parts of `fullStream`. */
export class StepDraft {
  readonly #said: Draft[] = [];
  readonly #open = new Map<string, Draft>();
  readonly #answers: Fields[] = [];
  readonly #answered = new Set<unknown>();

  /** `output` is what the tool's own `toModelOutput` made of a result. */
  push(event: Fields, output?: unknown): void {
    const { type } = event;
    const [, kind, phase] = /^(text|reasoning)-(start|delta|end)$/.exec(stringOf(type)) ?? [];
    if (kind !== undefined) this.#write(kind, event, phase === 'end');
    else if (type === 'text' || type === 'reasoning') this.#write(type, event, true);
    else if (type === 'tool-result' || type === 'tool-error' || type === 'tool-output-denied')
      this.#answer(event, output);
    else if (type === 'tool-approval-response') this.#approve(event);
    else this.#add(event);
  }

  /** Reasoning that broke off has no signature yet, and is left out. */
  messages(): Fields[] {
    const said = this.#said
      .filter(({ part, isOpen }) =>
        part.type === 'text' ? part.text !== '' || (!isOpen && 'providerOptions' in part) : !isOpen,
      )
      .map(({ part }) => part);
    const firstPlaces = new Map(said.map(({ toolCallId }, index) => [toolCallId, index] as const).reverse());
    const place = ({ toolCallId }: Fields): number => (toolCallId ? (firstPlaces.get(toolCallId) ?? -1) : -1);
    const answers = this.#answers.toSorted((first, second) => place(first) - place(second));
    return [
      { role: 'assistant', content: said },
      { role: 'tool', content: answers },
    ].filter(({ content }) => content.length > 0);
  }

  /** None until the model has said or done something. */
  unfinishedMessages(): Fields[] {
    const hasSpoken = this.#said.some(
      ({ part }) => part.type !== 'reasoning' && part.text !== '' && !isReceipt(part),
    );
    return hasSpoken || this.#answers.length > 0 ? this.messages() : [];
  }

  #write(type: string, event: Fields, isLast: boolean): void {
    const key = `${type} ${stringOf(event.id)}`;
    const draft = this.#open.get(key) ?? { part: { type, text: '' }, isOpen: true };
    if (!this.#open.has(key)) this.#said.push(draft);
    draft.part = {
      ...draft.part,
      text: stringOf(draft.part.text) + stringOf(event.text),
      ...optionsOf(event),
    };
    draft.isOpen = !isLast;
    if (isLast) this.#open.delete(key);
    else this.#open.set(key, draft);
  }

  #answer(event: Fields, output: unknown): void {
    if (event.preliminary) return;
    if (event.type === 'tool-output-denied' && this.#answered.has(event.toolCallId)) return;
    if (!event.providerExecuted) this.#answered.add(event.toolCallId);
    const part = {
      type: 'tool-result',
      ...picked(event, ['toolCallId', 'toolName']),
      output: output ?? modelOutput(event),
      ...optionsOf(event),
    };
    if (event.providerExecuted) this.#said.push({ part, isOpen: false });
    else this.#answers.push(part);
  }

  #approve(event: Fields): void {
    this.#answers.push(picked(event, ['type', 'approvalId', 'approved', 'reason', 'providerExecuted']));
    if (event.approved !== false) return;
    const denial = {
      ...picked(fieldsOf(event.toolCall), ['toolCallId', 'toolName']),
      type: 'tool-output-denied',
    };
    this.#answer(denial, { type: 'execution-denied', ...picked(event, ['reason']) });
  }

  #add(event: Fields): void {
    const say = (part: Fields): unknown =>
      this.#said.push({ part: { ...part, ...optionsOf(event) }, isOpen: false });
    switch (event.type) {
      case 'tool-call': {
        const input = event.invalid && typeof event.input !== 'object' ? {} : copy(event.input);
        say({ ...picked(event, ['type', 'toolCallId', 'toolName', 'providerExecuted']), input });
        break;
      }
      case 'tool-approval-request': {
        const { toolCallId } = fieldsOf(event.toolCall);
        say({ ...picked(event, ['type', 'approvalId', 'reason', 'isAutomatic', 'signature']), toolCallId });
        break;
      }
      case 'file':
      case 'reasoning-file': {
        const { base64, mediaType } = fieldsOf(event.file);
        say({ type: event.type, data: base64, mediaType });
        break;
      }
      case 'custom':
        say(picked(event, ['type', 'kind']));
    }
  }
}
