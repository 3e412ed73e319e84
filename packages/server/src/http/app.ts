import { Hono } from 'hono';
import { cors } from 'hono/cors';
import type { Services } from '../services.ts';
import { endpoint } from './endpoint.ts';
import { HttpError, toHttpError } from './errors.ts';
import { errorResponse } from './responses.ts';
import type { Route } from './route.ts';

const PREFLIGHT_SECONDS = 600;

interface Placement {
  readonly basePath: string;
  readonly origins: readonly string[];
}

/** As it was sent, so that an id is decoded exactly once, and an escaped line break still matches a route. */
function rawPath({ url }: Request): string {
  return /^[^/]*\/\/[^/]*([^?#]*)/.exec(url)?.[1] || '/';
}

export function createApp(
  services: Services,
  routes: readonly Route[],
  { basePath, origins }: Placement,
): Hono {
  const app = new Hono({ getPath: rawPath });
  if (origins.length > 0) {
    app.use(
      cors({
        origin: [...origins],
        credentials: true,
        exposeHeaders: ['retry-after'],
        maxAge: PREFLIGHT_SECONDS,
      }),
    );
  }
  for (const route of routes) app.on(route.method, basePath + route.path, endpoint(services, route));

  app.notFound(({ req }) => {
    const allowed = [...new Set(routes.map(({ method }) => method.toUpperCase()))].filter((method) =>
      app.router.match(method, req.path)[0].some(([[, matched]]) => matched.method === method),
    );
    const fix = 'See /openapi.json.';
    const response = errorResponse(
      allowed.length === 0
        ? new HttpError('not_found', 'There is no such route.', { fix, facts: { kind: 'route' } })
        : new HttpError('method_not_allowed', `This route takes ${allowed.join(', ')}.`, { fix }),
    );
    if (allowed.length > 0) response.headers.set('allow', allowed.join(', '));
    const seen = { method: req.method, route: 'unmatched', status: response.status };
    services.metrics?.observeRequest({ ...seen, seconds: 0 });
    services.logger.info(seen, 'request');
    return response;
  });
  return app.onError((error) => errorResponse(toHttpError(error)));
}
