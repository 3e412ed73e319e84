import { OpenAPIHono, type RouteConfig, z } from '@hono/zod-openapi';
import { paramsSchema } from './endpoint.ts';
import type { Route } from './route.ts';
import { ERROR_CODES } from './statuses.ts';

const errorBody = z
  .object({
    error: z.object({
      code: z.enum(ERROR_CODES),
      message: z.string(),
      fix: z.string(),
      path: z.string().optional().describe('The field at fault.'),
      facts: z.record(z.string(), z.unknown()),
    }),
  })
  .openapi('Error');

type Content = Record<string, { schema: z.ZodType }>;

const asJson = (schema: z.ZodType): Content => ({ 'application/json': { schema } });

function responsesOf({ response, produces, statuses }: Route): RouteConfig['responses'] {
  const made = produces?.map((type) => [type, { schema: z.string() }]);
  const content: Content = { ...Object.fromEntries(made ?? []), ...(response && asJson(response)) };
  const hasContent = Object.keys(content).length > 0;
  const successes = (statuses ?? [hasContent ? 200 : 204]).map((status) => [
    status,
    { description: status === 201 ? 'Created.' : 'Done.', ...(hasContent && { content }) },
  ]);
  return {
    ...Object.fromEntries(successes),
    default: { description: 'Refused or failed.', content: asJson(errorBody) },
  };
}

function toOperation(route: Route): RouteConfig {
  const { id, method, path, summary, query, headers, role, isPublic } = route;
  const body = route.rawBody ?? route.body;
  return {
    operationId: id,
    method,
    path: path.replace(/:(\w+)/g, '{$1}'),
    summary,
    tags: [/^\/v1\/(\w+)/.exec(path)?.[1] ?? 'service'],
    security: isPublic ? [] : [{ bearer: [] }],
    ...(role && { 'x-role': role }),
    request: {
      params: paramsSchema(route),
      ...(query && { query: z.object(query) }),
      ...(headers && { headers: z.object(headers) }),
      ...(body && { body: { required: !body.safeParse({}).success, content: asJson(body) } }),
    },
    responses: responsesOf(route),
  };
}

export function openApiDocument(routes: readonly Route[], basePath: string): object {
  const api = new OpenAPIHono();
  api.openAPIRegistry.registerComponent('securitySchemes', 'bearer', {
    type: 'http',
    scheme: 'bearer',
    bearerFormat: 'JWT',
  });
  for (const route of routes) api.openAPIRegistry.registerPath(toOperation(route));
  return api.getOpenAPI31Document({
    openapi: '3.1.0',
    info: {
      title: 'Tierline',
      version: '1',
      description: "`x-role` is the least role that an operation needs in another user's project.",
    },
    servers: [{ url: basePath || '/' }],
  });
}
