import { createHash, timingSafeEqual } from 'node:crypto';
import type { Logger } from '@tierline/core';
import { errorResponse, HttpError, type TierlineServer, toHttpError } from '@tierline/server';
import type { StaticFiles } from './static-files.ts';

/** With any port, since one may be forwarded. */
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

const HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' data: blob:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'no-referrer',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

interface Parts {
  readonly token: string;
  readonly files: StaticFiles;
  readonly logger: Logger;
  /** Answers `/v1`. */
  readonly api: TierlineServer['fetch'];
  /** Answers `/studio`. */
  routes(request: Request): Promise<Response>;
}

/** Another port of this machine is another site too. A link from anywhere may open the page, which holds no secret. */
function checkSource({ headers }: Request, isPage: boolean): void {
  const [host, origin] = [headers.get('host') ?? '', headers.get('origin')];
  if (!LOOPBACK.test(host))
    throw new HttpError('forbidden', 'The Studio answers only to a loopback address.', {
      fix: 'Call it as 127.0.0.1 or localhost.',
    });
  const isFromElsewhere = /^(cross|same)-site$/.test(headers.get('sec-fetch-site') ?? '');
  if (origin === null ? isPage || !isFromElsewhere : origin === `http://${host.toLowerCase()}`) return;
  throw new HttpError('forbidden', 'A page of another site may not call the Studio.', {
    fix: "Use the Studio's own page.",
  });
}

/** Digests have one length, so the time of the comparison tells nothing. */
const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

function checkToken({ headers }: Request, token: string): void {
  const given = /^bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? '';
  if (timingSafeEqual(digestOf(given), digestOf(token))) return;
  throw new HttpError('unauthorized', "The request does not have the Studio's token.", {
    fix: 'Open the whole URL that tierline studio printed.',
  });
}

/** What every request meets first, a WebSocket's too. */
export function createFront({ token, files, logger, api, routes }: Parts): TierlineServer['fetch'] {
  const answer = async (request: Request, env: unknown): Promise<Response> => {
    const { pathname } = new URL(request.url);
    checkSource(request, pathname === '/');
    const area = /^\/(v1|studio)\//.exec(pathname)?.[1];
    if (area === undefined) {
      const file = ['GET', 'HEAD'].includes(request.method) && files.get(pathname);
      if (file) return file();
      throw new HttpError('not_found', 'There is no such file.', { fix: 'Load the page again.' });
    }
    checkToken(request, token);
    return area === 'v1' ? api(request, env) : routes(request);
  };
  const refuse = (error: unknown): Response => {
    const failure = toHttpError(error, true);
    if (failure.code === 'internal') logger.error({ error: String(Object(error).stack) }, 'request failed');
    return errorResponse(failure);
  };
  return async (request, env) => {
    const response = await answer(request, env).catch(refuse);
    for (const [name, value] of Object.entries(HEADERS)) {
      // An artifact's content has a stricter policy of its own.
      if (!response.headers.has(name)) response.headers.set(name, value);
    }
    return response;
  };
}
