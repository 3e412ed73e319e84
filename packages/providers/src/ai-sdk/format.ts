import type { Format, Overflow } from '@tierline/core';
import { describeModel } from '../catalog/built-in.ts';
import { type Abilities, adaptMessage } from '../shared/adapt.ts';
import { blocksOf } from '../shared/content.ts';
import { fieldsOf } from '../shared/json.ts';
import { asLinkOrBytes } from '../shared/media.ts';
import { readOverflow } from '../shared/overflow.ts';
import { Place } from '../shared/place.ts';
import { refusesReasoning } from '../shared/refused-reasoning.ts';
import { inputAsObject } from '../shared/tool-input.ts';
import { addTools } from './added-tools.ts';
import { canonical } from './canonical.ts';
import { decodeMessage } from './decode.ts';
import { encodeMessage } from './encode.ts';
import { finish } from './finish.ts';
import { readReply } from './reply.ts';
import { rules } from './rules.ts';
import { addInstructions, split } from './split.ts';
import { AiSdkCollector } from './stream.ts';
import { isSilentFailure } from './tool-output.ts';
import type { AiSdkWire } from './types.ts';

const abilities: Abilities = {
  media: asLinkOrBytes,
  input: inputAsObject,
  mediaInResults: true,
  errorFlag: true,
  speakerNames: false,
};

function flaw(message: unknown): string | undefined {
  const { role, content } = fieldsOf(message);
  const isSilent =
    role === 'tool' && blocksOf(content).some(({ output }) => isSilentFailure(fieldsOf(output)));
  return isSilent ? 'A failed tool result has no content.' : undefined;
}

/** After retries the SDK wraps the last error, and it keeps the provider's code only in the response's body. */
function readWrappedOverflow(error: unknown): Overflow | undefined {
  const last = fieldsOf(error).lastError ?? error;
  return readOverflow(last) ?? readOverflow(fieldsOf(last).responseBody);
}

/** The Vercel AI SDK's `ModelMessage[]`, versions 6 and 7. A request is the options of `generateText` or `streamText`. */
export const aiSdkMessages: Format<AiSdkWire> = {
  name: 'ai-sdk-messages',
  historyField: 'messages',
  split,
  addInstructions,
  addTools,
  decode: (message, path) => decodeMessage(message, new Place('invalid_message', path)),
  encode: (message) => encodeMessage(message) as unknown as AiSdkWire['message'][],
  adapt: (message) => adaptMessage(message, abilities),
  canonical,
  flaw,
  finish,
  rules,
  describe: describeModel,
  readReply,
  collectStream: () => new AiSdkCollector(),
  readOverflow: readWrappedOverflow,
  refusesReasoning: (error) => refusesReasoning(fieldsOf(error).lastError ?? error),
};
