import { type Format, TierlineError } from '@tierline/core';
import { problemOf } from '../problem.ts';
import { decodeText } from './decode-text.ts';
import { detectFormat } from './detect-format.ts';
import { FORMATS, type FormatName, HISTORY_FIELDS } from './formats.ts';
import { findInexactNumber } from './inexact-numbers.ts';
import { checkNesting } from './nesting.ts';
import { type Document, type JsonObject, parseDocument } from './parse-document.ts';
import { type ByteSource, readSource, sourceName } from './read-source.ts';
import { fromWire, type RequestBody, readSpans, renameField, type Span, toWire } from './request-body.ts';

export type { RequestBody, WireMessage } from './request-body.ts';

/** A whole conversation in which every message decodes. */
export interface Transcript {
  readonly formatName: FormatName;
  readonly format: Format;
  readonly model: string | undefined;
  /** The request as its format has it. */
  readonly body: JsonObject;
  readonly request: RequestBody;
  /** How many of the request's first messages are its system prompt, and not history. */
  readonly systemMessages: number;
  /** A number in the file that reading it has changed, and its place. */
  readonly inexactNumber?: string | undefined;
}

export interface InputOptions {
  readonly format?: FormatName | undefined;
  /** Takes the place of the file's own model. */
  readonly model?: string | undefined;
}

/** The same error, saying where it arose. */
export function withContext(error: unknown, context: string, fix?: string): unknown {
  if (!TierlineError.is(error)) return error;
  return new TierlineError(error.code, `${context}: ${problemOf(error)}`, {
    fix: fix ?? error.fix,
    facts: error.facts,
  });
}

const SHAPES = 'Give a request body, a transcript, an array of messages or JSON Lines.';

export function toTranscript(formatName: FormatName, body: JsonObject): Transcript {
  const format: Format = FORMATS[formatName];
  checkNesting(body);
  const { frame, history, model, continuesOnServer } = format.split(body);
  if (continuesOnServer) {
    throw new TierlineError('invalid_request', 'The server holds the earlier part of this conversation.', {
      fix: 'Give a request with the whole history, which refers to no earlier response or conversation.',
    });
  }
  const system = frame[format.historyField] as unknown[];
  readSpans(format, history, system.length);
  const messages = system.concat(history.flat());
  if (messages.length === 0)
    throw new TierlineError('invalid_request', 'There are no messages.', { fix: SHAPES });
  // The AI SDK takes its history under either name.
  const { prompt: _prompt, ...withoutPrompt } = body;
  const fields = formatName === 'ai-sdk' ? withoutPrompt : body;
  const request = fromWire(format, { ...fields, [format.historyField]: messages });
  return { formatName, format, model, body, request, systemMessages: system.length };
}

/** The messages behind the system prompt. */
export function spansOf({ format, request, systemMessages }: Transcript): Span[] {
  return readSpans(format, format.split(toWire(format, request)).history, systemMessages);
}

/** A transcript has its history under `messages` in any format. */
function withHistoryField(body: JsonObject, formatName: FormatName): JsonObject {
  const { historyField } = FORMATS[formatName];
  const ownFields = HISTORY_FIELDS.filter(([, owner]) => owner === formatName);
  if (ownFields.some(([field]) => field in body)) return body;
  if (Array.isArray(body.messages)) return renameField(body, 'messages', historyField);
  throw new TierlineError('invalid_request', `There is no "${historyField}" array.`, { fix: SHAPES });
}

/** A transcript has its system prompt under `system` in any format, but only two of them take it there. */
function withSystemPrompt(transcript: Transcript): Transcript {
  const { formatName, format, request } = transcript;
  if (formatName === 'anthropic' || formatName === 'ai-sdk' || !('system' in request)) return transcript;
  const { system, ...body } = transcript.body;
  if (system === null || system === '') return toTranscript(formatName, body);
  if (formatName === 'openai-chat') {
    const message = { role: 'system', content: system };
    format.decode(message, 'system');
    return toTranscript(formatName, { ...body, messages: [message, ...request.messages] });
  }
  if (typeof system !== 'string') {
    throw new TierlineError('invalid_request', 'system must be a string.', {
      fix: 'Join its blocks into one.',
    });
  }
  const isGemini = formatName === 'gemini';
  return toTranscript(
    formatName,
    isGemini ? format.addInstructions(body, system) : { instructions: system, ...body },
  );
}

/** Adds the line of the message that an error points at. */
function withLine(error: unknown, { lines }: Document): unknown {
  const index = TierlineError.is(error) ? /^\w+\[(\d+)\]/.exec(String(error.facts.path))?.[1] : undefined;
  const line = lines?.[Number(index)];
  return line === undefined ? error : withContext(error, `line ${line}`);
}

/** Throws a `TierlineError` that names the place in the file. */
export function parseTranscript(text: string, source: string, options: InputOptions = {}): Transcript {
  const document = parseDocument(text, source);
  const formatName = options.format ?? detectFormat(document, source, options.model);
  try {
    const { format: _declared, ...body } = withHistoryField(document.body, formatName);
    const named = options.model === undefined ? body : { ...body, model: options.model };
    return { ...withSystemPrompt(toTranscript(formatName, named)), inexactNumber: findInexactNumber(text) };
  } catch (error) {
    throw withContext(withLine(error, document), `In ${source}, read as ${formatName}`);
  }
}

export async function readTranscript(
  file: string,
  stdin: ByteSource,
  options: InputOptions,
): Promise<Transcript> {
  const source = sourceName(file);
  return parseTranscript(decodeText(await readSource(file, stdin), source), source, options);
}
