import type { Context } from 'hono';
import * as z from 'zod';
import { loggable } from '../loggable.ts';
import type { AuditEvent } from '../registry/audit-log.ts';
import { name } from '../schemas/fields.ts';
import type { Services } from '../services.ts';
import { type HttpError, toHttpError } from './errors.ts';
import { readJson } from './json-body.ts';
import { errorResponse, jsonResponse } from './responses.ts';
import { paramNames, type Route, type Subject } from './route.ts';
import { invalid, validate } from './validate.ts';

export function paramsSchema({ path }: Route): z.ZodObject {
  return z.object(Object.fromEntries(paramNames(path).map((param) => [param, name.min(1)])));
}

/** Hono passes a malformed escape through, which would give one id two spellings. */
function checkEscapes(url: string): void {
  try {
    decodeURIComponent(url.split('?', 1)[0] as string);
  } catch {
    throw invalid('path', '', 'has a percent sign that does not begin an escape of UTF-8');
  }
}

function toResponse({ statuses }: Route, result: unknown): Response {
  if (result instanceof Response) return result;
  return result === undefined ? new Response(null, { status: 204 }) : jsonResponse(result, statuses?.[0]);
}

/** A 404 in one's own workspace is a mistake, and no refusal. */
function isRefusal({ status, facts }: HttpError, user: string, { owner }: Subject): boolean {
  return status === 403 || (status === 404 && owner !== user) || (status === 429 && facts.first === true);
}

/** Otherwise anyone could fill anyone's log. */
async function whoseLog(
  { shares }: Services,
  user: string,
  { owner }: Subject,
  status: number,
): Promise<Pick<AuditEvent, 'owner' | 'workspace'>> {
  const isKnown = status !== 404 || (await shares.hasAny(owner, user).catch(() => false));
  return isKnown ? { owner } : { owner: user, workspace: owner };
}

/** All that happens around a route's handler: who calls, how often, with what, and the records of it. */
export function endpoint(services: Services, route: Route): (context: Context) => Promise<Response> {
  const { identify, rateLimiter, audit, logger, metrics, limits } = services;
  const schemas = { params: paramsSchema(route), query: z.strictObject(route.query ?? {}) };
  const isAudited = route.audited ?? (route.method !== 'get' && route.role !== 'viewer');

  return async (context) => {
    const started = performance.now();
    const request = context.req.raw;
    const subject: Subject = { owner: '' };
    let user: string | undefined;
    let failure: HttpError | undefined;
    let response: Response;
    let body: Promise<unknown> | undefined;
    const readBody = async (): Promise<unknown> => {
      if (!route.body) return undefined;
      body ??= readJson(request, limits);
      const given = await body;
      return validate(route.body, given === undefined ? {} : given, 'body');
    };

    try {
      if (route.isPublic) identify.checkHost(request);
      else {
        user = await identify.user(request);
        subject.owner = user;
        await rateLimiter?.admit(user);
      }
      checkEscapes(request.url);
      const params = validate(schemas.params, context.req.param(), 'path');
      const query = route.isPublic ? {} : validate(schemas.query, context.req.query(), 'query');
      subject.target = Object.entries(params).find(([param]) => param !== 'id')?.[1] as string | undefined;
      const call = { services, context, request, user: user ?? '', params, query, subject };
      response = toResponse(route, await route.run(call, readBody));
    } catch (error) {
      failure = toHttpError(error, services.showCauses);
      response = errorResponse(failure);
    }

    const { status } = response;
    if (user !== undefined && (failure ? isRefusal(failure, user, subject) : isAudited))
      audit.add({
        ...subject,
        ...(await whoseLog(services, user, subject, status)),
        user,
        action: route.id,
        status,
      });
    const ms = performance.now() - started;
    const seen = { method: request.method, route: route.path, status };
    metrics?.observeRequest({ ...seen, seconds: ms / 1000 });
    const fields = { ...seen, ms: Math.round(ms * 10) / 10, user, code: failure?.code };
    if (status >= 500 && status !== 501)
      logger.error({ ...fields, error: loggable(failure?.cause) }, 'request failed');
    else logger[route.isPublic ? 'debug' : 'info'](fields, 'request');
    return response;
  };
}
