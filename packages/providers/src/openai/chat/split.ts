import type { Frame, SplitRequest } from '@tierline/core';
import { fieldsOf, isEmpty, listOf } from '../../shared/json.ts';
import { jsonOf } from '../../shared/nesting.ts';
import { Place } from '../../shared/place.ts';
import { openRequest, readDefinitions, requestRoot } from '../../shared/request.ts';
import { instructionText, leadingInstructions, withInstruction } from '../instructions.ts';
import { decodeMessage } from './decode.ts';

/** The API has no top-level `system`, but some gateways read one, so it takes room. */
function straySystem(system: unknown): string[] {
  if (isEmpty(system)) return [];
  return [system].flat().map((block) => {
    const text = fieldsOf(block).text ?? block;
    return typeof text === 'string' ? text : jsonOf(block, 'request');
  });
}

export function split(request: unknown): SplitRequest {
  const { body, messages, model } = openRequest(request);
  const leading = leadingInstructions(messages);
  const schemas = fieldsOf(body.response_format).type === 'json_schema' ? [body.response_format] : [];
  return {
    frame: { ...body, messages: leading },
    history: messages.slice(leading.length),
    model,
    maxOutputTokens:
      requestRoot.optionalCount(body, 'max_completion_tokens') ??
      requestRoot.optionalCount(body, 'max_tokens'),
    system: [
      ...straySystem(body.system),
      ...new Place('invalid_message', 'messages').each(leading, decodeMessage).map(instructionText),
    ],
    tools: [...readDefinitions(body, 'tools'), ...readDefinitions(body, 'functions'), ...schemas],
  };
}

export function addInstructions(frame: Frame, text: string): Frame {
  return { ...frame, messages: withInstruction(listOf(frame.messages), text) };
}
