import * as z from 'zod';
import { check } from '../check.ts';
import type { JsonObject } from './saved-tool-types.ts';

const MAX_SCHEMA_LENGTH = 16_000;
const MAX_DEPTH = 16;

function isShallow(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((child) => isShallow(child, levels - 1));
}

const typeName = z.enum(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);
const literal = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const size = z.int().min(0);
const example = z.unknown().refine((value) => isShallow(value, MAX_DEPTH * 2), 'nested too deeply');
const notes = {
  $schema: z.string(),
  title: z.string(),
  description: z.string(),
  default: example,
  examples: z.array(example),
};
const NEED_NO_TYPE = new Set([...Object.keys(notes), 'enum', 'const', 'anyOf']);

/**
 * A model writes the schema and the host's own process applies it, so `pattern` and `$ref`, which can take
 * exponential time, are left out. So are the forms that zod would accept and then not enforce.
 */
function schemaOfDepth(depth: number): z.ZodType {
  if (depth === 0) return z.never('nested too deeply');
  const inner = schemaOfDepth(depth - 1);
  return z
    .strictObject({
      ...notes,
      type: z.union([
        typeName,
        z
          .array(typeName)
          .min(1)
          .refine((names) => new Set(names).size === names.length),
      ]),
      enum: z.array(literal).min(1),
      const: literal,
      anyOf: z.array(inner).min(1),
      properties: z.record(z.string(), inner),
      required: z.array(z.string()),
      additionalProperties: z.union([z.boolean(), inner]),
      items: inner,
      format: z.string(),
      minimum: z.number(),
      maximum: z.number(),
      exclusiveMinimum: z.number(),
      exclusiveMaximum: z.number(),
      minLength: size,
      maxLength: size,
      minItems: size,
      maxItems: size,
    })
    .partial()
    .refine(
      (schema) => schema.type || Object.keys(schema).every((key) => NEED_NO_TYPE.has(key)),
      'it needs a type',
    )
    .refine(({ anyOf, type }) => !(anyOf && type), 'beside anyOf, put the type in each choice')
    .refine((schema) => schema.items || (schema.minItems ?? schema.maxItems) === undefined, 'it needs items')
    .refine(
      ({ required = [], properties = {} }) => required.every((name) => Object.hasOwn(properties, name)),
      'each required name must be in properties',
    );
}

let allowedSchema: z.ZodType | undefined;

/** Throws `invalid_option` for a schema that a tool may not have. */
export function checkInputSchema(schema: JsonObject): void {
  allowedSchema ??= schemaOfDepth(MAX_DEPTH);
  check(allowedSchema, schema, 'inputSchema');
  check(z.object({ type: z.literal('object') }), schema, 'inputSchema');
  check(z.string().max(MAX_SCHEMA_LENGTH), JSON.stringify(schema), 'inputSchema');
}

/** The arguments with their defaults. The schema is checked again, since an import can forge a stored one. */
export function readArguments(schema: JsonObject, given: JsonObject, name: string): JsonObject {
  checkInputSchema(schema);
  const validator = z.fromJSONSchema(schema, { registry: z.registry() });
  check(validator, given, name);
  return validator.parse(given) as JsonObject;
}
