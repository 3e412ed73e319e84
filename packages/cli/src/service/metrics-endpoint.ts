import type { Tierline } from '@tierline/core';
import { createMetrics, type Metrics } from '@tierline/metrics';
import { listen } from '@tierline/server';
import type { Defer } from './lifetime.ts';

/** A worker's only port. */
export async function serveMetrics(
  tierline: Tierline,
  host: string,
  port: number,
  defer: Defer,
): Promise<{ readonly metrics: Metrics; readonly url: string }> {
  const metrics = createMetrics();
  metrics.observe(tierline);
  const fetch = async (request: Request): Promise<Response> => {
    const { pathname } = new URL(request.url);
    if (pathname === '/healthz') return Response.json({ status: 'ok' });
    if (pathname !== '/metrics') return new Response('Try /metrics or /healthz.\n', { status: 404 });
    return new Response(await metrics.text(), { headers: { 'content-type': metrics.contentType } });
  };
  const listener = await listen({ fetch, tierline, close: () => tierline.close() }, { host, port });
  defer(() => listener.close());
  return { metrics, url: new URL('/metrics', listener.url).href };
}
