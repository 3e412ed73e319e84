import { clone } from '../json/values.ts';
import type { CallPart } from '../ports/message.ts';
import type { ToolCall } from './ask-types.ts';

export function toToolCall({ id, name, input }: CallPart): ToolCall {
  try {
    return { id, name, input: typeof input === 'string' ? JSON.parse(input || '{}') : clone(input) };
  } catch {
    // The host tells the model what was wrong with it.
    return { id, name, input };
  }
}
