import type { Message } from '@tierline/core';
import { type Fields, fieldsOf } from '../shared/json.ts';
import { jsonOf } from '../shared/nesting.ts';

function isInstruction(entry: unknown): boolean {
  const { role } = fieldsOf(entry);
  return role === 'system' || role === 'developer';
}

/** The system and developer messages that open a list. They belong to the frame. */
export function leadingInstructions(entries: readonly unknown[]): unknown[] {
  const firstTurn = entries.findIndex((entry) => !isInstruction(entry));
  return entries.slice(0, firstTurn === -1 ? entries.length : firstTurn);
}

export function instructionText({ parts }: Message): string {
  return parts.map((part) => (part.type === 'text' ? part.text : jsonOf(part.native, 'request'))).join('\n');
}

/** One more leading message, in the role that the host uses. */
export function withInstruction(leading: readonly unknown[], text: string): unknown[] {
  const added: Fields = { role: fieldsOf(leading.at(-1)).role ?? 'system', content: text };
  return [...leading, added];
}
