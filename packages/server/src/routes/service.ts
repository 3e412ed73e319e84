import { z } from '@hono/zod-openapi';
import { HttpError } from '../http/errors.ts';
import { type Route, route } from '../http/route.ts';

const HEALTH_TIMEOUT_MS = 3000;

export const serviceRoutes: readonly Route[] = [
  route({
    id: 'getHealth',
    method: 'get',
    path: '/healthz',
    summary: 'Whether the store answers. 503 when it does not, and while the server closes.',
    isPublic: true,
    response: z.object({ status: z.literal('ok') }),
    async handle({ services: { store, closing } }) {
      const unwell = (code: 'closed' | 'store_failed', problem: string): HttpError =>
        new HttpError(code, problem, { fix: 'Try again.' });
      if (closing.aborted) throw unwell('closed', 'The server is closing.');
      let timer: ReturnType<typeof setTimeout> | undefined;
      await new Promise((resolve, reject) => {
        timer = setTimeout(
          () => reject(unwell('store_failed', 'The store is slow to answer.')),
          HEALTH_TIMEOUT_MS,
        );
        store.getSession({ owner: '', key: 'health' }).then(resolve, reject);
      }).finally(() => clearTimeout(timer));
      return { status: 'ok' } as const;
    },
  }),
  route({
    id: 'getOpenApi',
    method: 'get',
    path: '/openapi.json',
    summary: 'This document.',
    isPublic: true,
    response: z.looseObject({}),
    handle: async ({ services }) => ({ ...services.describe() }),
  }),
  route({
    id: 'getMetrics',
    method: 'get',
    path: '/metrics',
    summary: 'Metrics for Prometheus. They name no user and no session.',
    isPublic: true,
    produces: ['text/plain'],
    handle: async ({ services: { metrics } }) =>
      new Response(await metrics?.text(), {
        headers: { 'content-type': metrics?.contentType ?? 'text/plain' },
      }),
  }),
];
