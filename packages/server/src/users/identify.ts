import { type Logger, TierlineError } from '@tierline/core';
import { forbidden } from '../http/errors.ts';
import type { Auth, JwtOptions } from '../options.ts';
import { name } from '../schemas/fields.ts';
import { jwtVerifier, unauthorized } from './jwt.ts';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;
const SAFE_SECRET_BYTES = 32;
/** The empty name is the library's default owner, whom no token may claim to be. */
const userId = name.min(1);

export interface Identify {
  /** Who made a request. Throws `unauthorized` or `forbidden`. A lasting connection asks again from time to time. */
  user(request: Request): Promise<string>;
  /** A local server refuses a page whose own name has been pointed at loopback. */
  checkHost(request: Request): void;
}

function fromEnvironment(): JwtOptions {
  const { TIERLINE_JWT_SECRET: secret, TIERLINE_JWKS_URL: jwksUrl, ...env } = globalThis.process?.env ?? {};
  const claims = {
    issuer: env.TIERLINE_JWT_ISSUER || undefined,
    audience: env.TIERLINE_JWT_AUDIENCE || undefined,
  };
  if (secret && !jwksUrl) return { secret, ...claims };
  if (jwksUrl && !secret && URL.canParse(jwksUrl)) return { jwksUrl, ...claims };
  throw new TierlineError('invalid_option', 'The server has no way to tell who a user is.', {
    fix: "Set one of TIERLINE_JWT_SECRET and TIERLINE_JWKS_URL, or pass auth. For one user on this machine, pass auth: 'local'.",
    facts: { path: 'auth' },
  });
}

const hostOf = (request: Request): string => request.headers.get('host') ?? new URL(request.url).host;
const bearerOf = ({ headers }: Request): string | undefined =>
  /^bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];

/** A browser sends cookies, and reaches loopback, for any site's page. It does say whose page that is. */
function checkOrigin(request: Request, allowed: readonly string[]): void {
  const origin = request.headers.get('origin');
  const site = request.headers.get('sec-fetch-site');
  if (site === 'same-origin' || (origin === null ? site !== 'cross-site' : allowed.includes(origin))) return;
  if (origin !== null && URL.canParse(origin) && new URL(origin).host === hostOf(request)) return;
  throw forbidden('A page of another site may not call this server.', 'Add its origin to the option cors.');
}

function checkLoopback(request: Request): void {
  if (LOOPBACK.test(hostOf(request))) return;
  throw forbidden('A local server answers only to a loopback address.', 'Call it as localhost or 127.0.0.1.');
}

function toUser(claimed: unknown): string {
  const { data } = userId.safeParse(claimed);
  if (data === undefined) throw unauthorized('The request names no user.');
  return data;
}

export function createIdentify(
  given: Auth | undefined,
  origins: readonly string[],
  logger: Logger,
): Identify {
  const auth = given ?? fromEnvironment();
  const checkHost = auth === 'local' ? checkLoopback : (): void => undefined;
  if (auth === 'local') {
    return {
      checkHost,
      async user(request) {
        checkLoopback(request);
        checkOrigin(request, origins);
        return '';
      },
    };
  }
  if (typeof auth === 'function') {
    return {
      checkHost,
      async user(request) {
        if (bearerOf(request) === undefined) checkOrigin(request, origins);
        return toUser(await auth(request));
      },
    };
  }
  if ('secret' in auth && Buffer.byteLength(auth.secret) < SAFE_SECRET_BYTES)
    logger.warn({}, `The JWT secret is under ${SAFE_SECRET_BYTES} bytes, so it may be guessed from a token.`);
  const verify = jwtVerifier(auth);
  return {
    checkHost,
    async user(request) {
      const token = bearerOf(request);
      if (token === undefined) throw unauthorized('The request has no token.');
      return toUser(await verify(token));
    },
  };
}
