import type { ToolDefinition } from '@tierline/core';

type Fields = Readonly<Record<string, unknown>>;

const SCHEMA_FIELDS = [
  'input_schema',
  'inputSchema',
  'parametersJsonSchema',
  'parameters_json_schema',
  'parameters',
];

/** Gemini's own schemas write their types in capitals. */
function withPlainTypes(schema: unknown): Fields {
  const isType = (key: string, value: unknown): value is string =>
    key === 'type' && typeof value === 'string';
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    isType(key, value) && /^(STRING|NUMBER|INTEGER|BOOLEAN|ARRAY|OBJECT|NULL)$/.test(value)
      ? value.toLowerCase()
      : value,
  );
}

function toDefinition(given: Fields): ToolDefinition | undefined {
  const tool: Fields = Object(given.function ?? given);
  const { name, description, type } = tool;
  const schema = SCHEMA_FIELDS.map((field) => tool[field]).find(Boolean);
  const isVendors = schema === undefined && type !== undefined && type !== 'function';
  if (typeof name !== 'string' || isVendors) return undefined;
  return {
    name,
    description: typeof description === 'string' ? description : undefined,
    inputSchema: { type: 'object', ...withPlainTypes(schema ?? { properties: {} }) },
  };
}

/** A request's functions, in no vendor's shape. `leftOut` counts the rest: built-in tools and output schemas. */
export function neutralTools(given: readonly unknown[]): { tools: ToolDefinition[]; leftOut: number } {
  const all = given
    .map((tool): Fields => Object(tool))
    .flatMap((tool) => tool.functionDeclarations ?? tool.function_declarations ?? tool)
    .map((tool) => toDefinition(Object(tool)));
  const tools = all.filter((tool) => tool !== undefined);
  return { tools, leftOut: all.length - tools.length };
}
