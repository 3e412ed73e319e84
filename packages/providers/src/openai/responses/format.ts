import type { Format, Message, WireRules } from '@tierline/core';
import { describeModel } from '../../catalog/built-in.ts';
import { type Abilities, adaptMessage } from '../../shared/adapt.ts';
import { asLinkOrBytes } from '../../shared/media.ts';
import { firstFlaw } from '../../shared/mending.ts';
import { readOverflow } from '../../shared/overflow.ts';
import { Place } from '../../shared/place.ts';
import { refusesReasoning } from '../../shared/refused-reasoning.ts';
import { inputAsString } from '../../shared/tool-input.ts';
import { toolAdder } from '../../shared/tools.ts';
import { rulesFor } from '../rules.ts';
import { canonical } from './canonical.ts';
import { decodeItem, decodeRun } from './decode.ts';
import { encodeMessage } from './encode.ts';
import { finish } from './finish.ts';
import { mend } from './mend.ts';
import { readReply } from './reply.ts';
import { itemsOf } from './runs.ts';
import { addInstructions, split } from './split.ts';
import { OpenAIResponsesCollector } from './stream.ts';
import { toTool } from './tools.ts';
import type { OpenAIResponsesWire } from './types.ts';

const longestCallId = 64;

const abilities: Abilities = {
  media: asLinkOrBytes,
  input: inputAsString,
  mediaInResults: true,
  errorFlag: false,
  speakerNames: false,
};

/** A run's path is that of its first item, and the others count on from there. */
function decode(message: unknown, path: string): Message {
  if (!Array.isArray(message)) return decodeItem(message, new Place('invalid_message', path));
  const [, list = path, first = 0] = /^(.*)\[(\d+)\]$/.exec(path) ?? [];
  const place = new Place('invalid_message', list);
  return {
    role: 'assistant',
    parts: decodeRun(message, (index) => place.at(Number(first) + index)),
    native: message,
  };
}

function flaw(message: unknown): string | undefined {
  return firstFlaw(message, (fields, correct) => {
    mend(itemsOf(message), correct);
    return fields;
  });
}

function rules(model: string | undefined): WireRules {
  const common = rulesFor(model, longestCallId);
  return common.signer === 'xai' ? { ...common, rejectsBlankText: true } : common;
}

/** OpenAI's Responses API, which xAI serves too. A run of model output is one message: an array of items. */
export const openaiResponses: Format<OpenAIResponsesWire> = {
  name: 'openai-responses',
  historyField: 'input',
  split,
  addInstructions,
  addTools: toolAdder(toTool),
  decode,
  encode: (message) => encodeMessage(message) as unknown as OpenAIResponsesWire['message'][],
  adapt: (message) => adaptMessage(message, abilities),
  canonical,
  flaw,
  finish,
  rules,
  describe: describeModel,
  readReply,
  collectStream: () => new OpenAIResponsesCollector(),
  readOverflow,
  refusesReasoning,
};
