import type { Frame, SplitRequest, ToolDefinition } from '@tierline/core';
import { type Fields, fieldsOf, isAbsent, isEmpty, withoutAbsent } from '../shared/json.ts';
import { jsonOf } from '../shared/nesting.ts';
import type { Place } from '../shared/place.ts';
import { requestRoot } from '../shared/request.ts';
import { missingFrom } from '../shared/tools.ts';
import { isContent, readContents, readLooseParts } from './contents.ts';
import { field, has, keyOf, readRepeated, repeated, withField } from './spelling.ts';
import { withhold } from './withheld.ts';

const restFields = [
  'systemInstruction',
  'tools',
  'toolConfig',
  'generationConfig',
  'safetySettings',
  'cachedContent',
];
const schemaFields = ['responseSchema', 'responseJsonSchema'];

/** The SDK's parameters name their model and keep the rest under `config`. A REST body has it all at the top. */
function isRestBody(body: Fields): boolean {
  return isAbsent(body.config) && (isAbsent(body.model) || restFields.some((name) => has(body, name)));
}

interface Section {
  readonly fields: Fields;
  readonly place: Place;
}

function sectionOf(body: Fields, name: string): Section {
  const place = requestRoot.at(keyOf(body, name));
  return { fields: place.record(field(body, name) ?? {}), place };
}

function systemParts({ fields, place }: Section): Fields[] {
  const system = field(fields, 'systemInstruction');
  const at = place.at(keyOf(fields, 'systemInstruction'));
  if (isEmpty(system)) return [];
  return isContent(system) ? readLooseParts(system.parts ?? [], at.at('parts')) : readLooseParts(system, at);
}

/** One entry for each function, so that regrouping or reordering them changes nothing. */
function toolsOf({ fields, place }: Section): Fields[] {
  return readRepeated(fields.tools ?? [], place.at('tools'), (tool, at) => {
    const key = keyOf(tool, 'functionDeclarations');
    const declarations = readRepeated(tool[key] ?? [], at.at(key), (declaration) => declaration);
    const builtIn = withField(tool, 'functionDeclarations', undefined);
    return Object.keys(builtIn).length > 0 ? [builtIn, ...declarations] : declarations;
  }).flat();
}

export function split(request: unknown): SplitRequest {
  const body = requestRoot.at('request').record(request);
  const { frame, restore } = withhold({ ...body, contents: [] });
  const isRest = isRestBody(body);
  const settings = isRest ? { fields: frame, place: requestRoot } : sectionOf(frame, 'config');
  const { fields, place } = isRest ? sectionOf(frame, 'generationConfig') : settings;
  return {
    frame,
    ...readContents(body.contents),
    model: requestRoot.optionalString(body, 'model'),
    maxOutputTokens: place.optionalCount(fields, keyOf(fields, 'maxOutputTokens')),
    system: systemParts(settings).map((part) =>
      typeof part.text === 'string' ? part.text : jsonOf(part, 'request'),
    ),
    tools: [...toolsOf(settings), ...schemaFields.flatMap((name) => field(fields, name) ?? [])],
    ...(restore && { restore }),
  };
}

function extended(settings: Fields, text: string): Fields {
  const system = field(settings, 'systemInstruction');
  const parts = [...systemParts({ fields: settings, place: requestRoot }), { text }];
  return withField(settings, 'systemInstruction', { ...(isContent(system) ? system : {}), parts });
}

export function addInstructions(frame: Frame, text: string): Frame {
  return isRestBody(frame)
    ? extended(frame, text)
    : { ...frame, config: extended(fieldsOf(frame.config), text) };
}

export function toDeclaration({ name, description, inputSchema }: ToolDefinition): Fields {
  return withoutAbsent({ name, description, parametersJsonSchema: inputSchema });
}

function withTools(settings: Fields, tools: readonly ToolDefinition[]): Fields {
  const missing = missingFrom(toolsOf({ fields: settings, place: requestRoot }), tools);
  if (missing.length === 0) return settings;
  return {
    ...settings,
    tools: [...repeated(settings.tools), { functionDeclarations: missing.map(toDeclaration) }],
  };
}

export function addTools(frame: Frame, tools: readonly ToolDefinition[]): Frame {
  return isRestBody(frame)
    ? withTools(frame, tools)
    : { ...frame, config: withTools(fieldsOf(frame.config), tools) };
}
