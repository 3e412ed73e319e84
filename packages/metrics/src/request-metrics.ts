import type { Instruments } from './instruments.ts';

export interface AnsweredRequest {
  readonly method: string;
  /** The pattern, such as `/v1/sessions/:id`. Never the path, which holds ids. */
  readonly route: string;
  readonly status: number;
  readonly seconds: number;
}

const OTHER = 'other';
const METHODS: ReadonlySet<string> = new Set(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']);
/** Bounds the series even if a host passes paths by mistake. */
const MAX_ROUTES = 200;
const SECONDS_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10] as const;

export function requestMetrics(make: Instruments): (request: AnsweredRequest) => void {
  const unknown = { method: [OTHER], route: [OTHER] };
  const total = make.counter('tierline_http_requests_total', 'HTTP requests answered.', {
    ...unknown,
    status: ['500'],
  });
  const duration = make.histogram(
    'tierline_http_request_duration_seconds',
    'The time until a response begins.',
    SECONDS_BUCKETS,
    unknown,
  );
  const routes = new Set<string>();

  return ({ method, route, status, seconds }) => {
    if (routes.size < MAX_ROUTES) routes.add(route);
    const labels = { method: METHODS.has(method) ? method : OTHER, route: routes.has(route) ? route : OTHER };
    total.inc({ ...labels, status: String(status) });
    duration.observe(labels, seconds);
  };
}
