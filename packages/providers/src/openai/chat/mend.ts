import { mapBlocks, omissionNote, textBlock } from '../../shared/content.ts';
import { type Fields, fieldsOf, isAbsent, isEmpty, patched, stringOf } from '../../shared/json.ts';
import { type Correct, noContent } from '../../shared/mending.ts';
import { inputAsString } from '../../shared/tool-input.ts';
import { callLayout } from './calls.ts';
import { isBareRefusal, opaqueFields } from './decode.ts';
import { mediaKind } from './media.ts';

function mendBlock(block: Fields, role: unknown, correct: Correct): Fields {
  if (block.type === 'refusal' && role !== 'assistant') {
    return correct(`The ${role} role cannot hold a refusal.`, textBlock(stringOf(block.refusal)));
  }
  const kind = mediaKind(block);
  const fits = role === 'tool' ? block.type === 'text' : kind === undefined || role === 'user';
  if (fits) return block;
  return correct(`The ${role} role can hold only text.`, textBlock(omissionNote(kind ?? block.type)));
}

function mendCall(call: Fields, correct: Correct): Fields {
  const { type, inputField } = callLayout(call);
  const typed = isAbsent(call.type) ? correct('A tool call has no type.', { ...call, type }) : call;
  const payload = fieldsOf(call[type]);
  if (inputField === undefined || typeof payload[inputField] === 'string') return typed;
  return correct("A tool call's arguments are not a string.", {
    ...typed,
    [type]: { ...payload, [inputField]: inputAsString(payload[inputField]) },
  });
}

/** Whether an assistant message says something outside `content`. */
function speaksOtherwise(message: Fields): boolean {
  return isBareRefusal(message) || ['tool_calls', ...opaqueFields].some((field) => !isEmpty(message[field]));
}

function mendContent(message: Fields, correct: Correct): unknown {
  const { role, content } = message;
  if (typeof content === 'string' || role === 'function') return content;
  if (!isEmpty(content)) return mapBlocks(content, (block) => mendBlock(block, role, correct));
  if (role !== 'assistant')
    return correct(`A ${role} message has no content.`, role === 'tool' ? '' : noContent);
  if (!speaksOtherwise(message))
    return correct('An assistant message has neither content nor calls.', noContent);
  return isAbsent(content) ? content : correct('An assistant message has an empty content array.', null);
}

function mendCalls({ role, tool_calls: calls }: Fields, correct: Correct): unknown {
  if (isAbsent(calls) || role !== 'assistant') return calls;
  if (isEmpty(calls)) return correct('An assistant message has an empty tool_calls array.', undefined);
  return mapBlocks(calls, (call) => mendCall(call, correct));
}

export function mend(message: Fields, correct: Correct): Fields {
  return patched(message, {
    tool_calls: mendCalls(message, correct),
    content: mendContent(message, correct),
  });
}
