import type { Format } from '@tierline/core';
import { describeModel } from '../catalog/built-in.ts';
import { type Abilities, adaptMessage } from '../shared/adapt.ts';
import { asLinkOrBytes } from '../shared/media.ts';
import { firstFlaw } from '../shared/mending.ts';
import { readOverflow } from '../shared/overflow.ts';
import { Place } from '../shared/place.ts';
import { refusesReasoning } from '../shared/refused-reasoning.ts';
import { inputAsObject } from '../shared/tool-input.ts';
import { toolAdder } from '../shared/tools.ts';
import { canonical } from './canonical.ts';
import { decodeMessage } from './decode.ts';
import { encodeMessage } from './encode.ts';
import { finish } from './finish.ts';
import { mend } from './mend.ts';
import { readReply } from './reply.ts';
import { rules } from './rules.ts';
import { addInstructions, split } from './split.ts';
import { AnthropicCollector } from './stream.ts';
import { toTool } from './tools.ts';
import type { AnthropicWire } from './types.ts';

const abilities: Abilities = {
  media: asLinkOrBytes,
  input: inputAsObject,
  mediaInResults: true,
  errorFlag: true,
  speakerNames: false,
};

/** Anthropic's Messages API, stable and beta. */
export const anthropicMessages: Format<AnthropicWire> = {
  name: 'anthropic-messages',
  historyField: 'messages',
  split,
  addInstructions,
  addTools: toolAdder(toTool),
  decode: (message, path) => decodeMessage(message, new Place('invalid_message', path)),
  encode: (message) => [encodeMessage(message) as unknown as AnthropicWire['message']],
  adapt: (message) => adaptMessage(message, abilities),
  canonical,
  flaw: (message) => firstFlaw(message, mend),
  finish,
  rules,
  describe: describeModel,
  readReply,
  collectStream: () => new AnthropicCollector(),
  readOverflow,
  refusesReasoning,
};
