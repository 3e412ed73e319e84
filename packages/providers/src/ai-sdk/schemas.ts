import { type Fields, fieldsOf, isRecord, withoutAbsent } from '../shared/json.ts';
import { jsonOf } from '../shared/nesting.ts';

const deepestSketch = 12;

/** The fields of a Zod definition that hold other schemas, or text that the model reads. */
const sketchedFields = [
  'description',
  'shape',
  'entries',
  'values',
  'value',
  'options',
  'items',
  'element',
  'type',
  'innerType',
  'valueType',
  'schema',
  'in',
  'left',
  'right',
];

const converted = new WeakMap<object, unknown>();

/** The names, types and descriptions in a Zod schema that cannot write JSON Schema itself. About as long as that. */
function sketch(value: unknown, ancestors: readonly unknown[]): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null) return value;
  if (ancestors.length > 2 * deepestSketch || ancestors.includes(value)) return {};
  const visit = (child: unknown): unknown => sketch(child, [...ancestors, value]);
  if (Array.isArray(value)) return value.map(visit);
  const definition = fieldsOf(fieldsOf(value)._zod).def ?? fieldsOf(value)._def;
  if (!isRecord(definition)) {
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, visit(child)]));
  }
  const fields = sketchedFields.map((key) => {
    const child = definition[key];
    return [key, visit(key === 'shape' && typeof child === 'function' ? child() : child)];
  });
  return withoutAbsent({ typeName: definition.typeName, ...Object.fromEntries(fields) });
}

function convert(schema: Fields): unknown {
  const standard = schema['~standard'];
  if (standard === undefined) {
    if (typeof schema === 'function') return convert(fieldsOf((schema as () => unknown)()));
    // A promised schema cannot be waited for here.
    return isRecord(schema.jsonSchema) && !('then' in schema.jsonSchema) ? schema.jsonSchema : {};
  }
  const { input } = fieldsOf(fieldsOf(standard).jsonSchema);
  try {
    if (typeof input === 'function') return input({ target: 'draft-07' });
  } catch {
    // The SDK reports a schema that it cannot send. Here it only has to be counted.
  }
  return '_zod' in schema || '_def' in schema ? sketch(schema, []) : {};
}

/** Any schema that the SDK takes, as JSON. */
export function schemaAsJson(schema: unknown): unknown {
  if (!isRecord(schema) && typeof schema !== 'function') return {};
  if (!converted.has(schema)) converted.set(schema, JSON.parse(jsonOf(convert(schema as Fields), 'request')));
  return converted.get(schema);
}
