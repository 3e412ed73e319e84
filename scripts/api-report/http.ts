import { HttpError } from '../../packages/server/src/http/errors.ts';
import { openApiDocument } from '../../packages/server/src/http/openapi.ts';
import { ERROR_CODES } from '../../packages/server/src/http/statuses.ts';
import { allRoutes } from '../../packages/server/src/routes/index.ts';
import { type JsonSchema, schemaText } from './schema-text.ts';

type Content = Readonly<Record<string, { readonly schema: JsonSchema }>>;

interface Operation {
  readonly operationId: string;
  readonly security: readonly unknown[];
  readonly 'x-role'?: string;
  readonly parameters?: readonly { name: string; in: string; required?: boolean; schema: JsonSchema }[];
  readonly requestBody?: { readonly required?: boolean; readonly content: Content };
  readonly responses: Readonly<Record<string, { readonly content?: Content }>>;
}

interface OpenApi {
  readonly paths: Readonly<Record<string, Readonly<Record<string, Operation>>>>;
  readonly components: { readonly schemas: Readonly<Record<string, JsonSchema>> };
}

const section = (title: string, lines: readonly string[]): string =>
  `### ${title}\n\n\`\`\`\n${lines.join('\n')}\n\`\`\`\n`;

function contentLines(label: string, content: Content | undefined): string[] {
  if (!content) return [label];
  return Object.entries(content).map(([type, { schema }]) => `${label} ${type}: ${schemaText(schema)}`);
}

function operationLines(operation: Operation): string[] {
  const { operationId, security, parameters = [], requestBody, responses } = operation;
  return [
    `${operationId}, for ${operation['x-role'] ?? (security.length > 0 ? 'any user' : 'anyone')}`,
    ...parameters.map(
      (given) => `${given.in} ${given.name}${given.required ? '' : '?'}: ${schemaText(given.schema)}`,
    ),
    ...(requestBody ? contentLines(requestBody.required ? 'body' : 'body?', requestBody.content) : []),
    ...Object.entries(responses).flatMap(([status, { content }]) => contentLines(status, content)),
  ];
}

/** The OpenAPI document without its prose, and each error code's status. */
export function httpReport(): string {
  const { paths, components } = openApiDocument(allRoutes, '') as OpenApi;
  const routes = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) =>
      section(`\`${method.toUpperCase()} ${path}\``, operationLines(operation)),
    ),
  );
  const schemas = Object.entries(components.schemas).map(([name, schema]) =>
    section(name, [schemaText(schema)]),
  );
  const statuses = ERROR_CODES.map(
    (code) => `- \`${code}\`: ${new HttpError(code, '', { fix: '' }).status}\n`,
  );
  return [
    '# HTTP\n',
    '## Routes\n',
    ...routes,
    '## Schemas\n',
    ...schemas,
    '## Statuses\n',
    statuses.join(''),
  ].join('\n');
}
