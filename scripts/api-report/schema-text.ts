export interface JsonSchema {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly allOf?: readonly JsonSchema[];
  readonly items?: JsonSchema;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: JsonSchema | boolean;
  readonly [keyword: string]: unknown;
}

const indented = (lines: string): string => lines.replace(/^/gm, '  ');

function objectText({ properties = {}, required = [], additionalProperties: others }: JsonSchema): string {
  const fields = Object.entries(properties).map(
    ([name, schema]) => `${name}${required.includes(name) ? '' : '?'}: ${schemaText(schema)}`,
  );
  if (typeof others === 'object') fields.push(`[key]: ${schemaText(others)}`);
  const body = fields.length > 0 ? `{\n${indented(fields.join('\n'))}\n}` : '{}';
  return others === false ? `only ${body}` : body;
}

function shapeText(schema: JsonSchema): string {
  const { $ref, type = 'unknown', anyOf, oneOf = anyOf, allOf, items = {} } = schema;
  if ($ref) return $ref.slice($ref.lastIndexOf('/') + 1);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (oneOf) return oneOf.map(schemaText).join(' | ');
  if (allOf) return allOf.map(schemaText).join(' & ');
  const textOf = (name: string): string => {
    if (name === 'array') return `Array<${schemaText(items)}>`;
    return name === 'object' ? objectText(schema) : name;
  };
  return [type].flat().map(textOf).join(' | ');
}

const SHAPE_KEYWORDS = /^(\$ref|type|enum|(any|one|all)Of|items|properties|required|additionalProperties)$/;

/** A schema much as TypeScript would write it. Other keywords, such as bounds, follow in brackets. */
export function schemaText(schema: JsonSchema): string {
  const rules = Object.entries(schema)
    .filter(
      ([keyword, value]) => value !== undefined && keyword !== 'description' && !SHAPE_KEYWORDS.test(keyword),
    )
    .map(([keyword, value]) => `${keyword} ${JSON.stringify(value)}`);
  return `${shapeText(schema)}${rules.length > 0 ? ` (${rules.join(', ')})` : ''}`;
}
