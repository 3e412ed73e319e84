import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { usageError } from '../commands/options.ts';

export interface Remote {
  /** Without credentials: safe to print, store and pass as an argument. */
  readonly url: string;
  /** As given, when that has credentials. */
  readonly secretUrl?: string | undefined;
  readonly secrets: readonly string[];
  /** The folder that git would clone it into. */
  readonly name: string;
}

const SCHEMES = ['https', 'http', 'ssh', 'git', 'file'];
const SCP_LIKE = /^\w[\w.-]*@\w[\w.-]*:/;
const SHORTEST_SECRET = 3;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function nameOf(url: string): string {
  const last =
    url
      .replace(/(?<!\/)\/+$/, '')
      .replace(/\/?\.git$/, '')
      .split(/[/:]/)
      .at(-1) ?? '';
  return decoded(last).replace(/^\.*$|[\p{Cc}\\/]/gu, '_');
}

/** git may quote any part of a URL that it cannot parse. */
function piecesOf(secret: string): string[] {
  return [secret, decoded(secret)]
    .flatMap((text) => [text, ...text.split(/[:@/?#&=]/)])
    .filter(({ length }) => length >= SHORTEST_SECRET);
}

/** Not by `URL`, which takes a password with an unescaped `/` or `#` for the host and the path. */
function parseUrl(scheme: string, rest: string): Remote {
  const authority = rest.split('/', 1)[0] ?? '';
  const isPlainHost = /^(?:\[[^@]*\]|[^:@]*)(?::\d+)?$/.test(authority);
  const at = isPlainHost ? -1 : rest.lastIndexOf('@');
  const login = rest.slice(0, Math.max(0, at));
  const isAccount = scheme === 'ssh' && !login.includes(':');
  const [place = '', ...query] =
    scheme === 'file' ? [rest] : rest.slice(isAccount ? 0 : at + 1).split(/[?#]/);
  const url = `${scheme}://${place}`;
  return {
    url,
    secretUrl: place === rest ? undefined : `${scheme}://${rest}`,
    secrets: [isAccount ? '' : login, ...query].flatMap(piecesOf),
    name: nameOf(url),
  };
}

function isBareRepository(path: string): boolean {
  return /.\.git$/.test(basename(path)) && existsSync(join(path, 'HEAD'));
}

/** Undefined for a path on disk. No error quotes `target`. */
export function parseRemote(target: string): Remote | undefined {
  if (isBareRepository(target))
    return parseUrl('file', pathToFileURL(resolve(target)).href.slice('file://'.length));
  if (existsSync(target)) return undefined;
  const text = target.trim();
  if (SCP_LIKE.test(text)) return { url: text, secrets: [], name: nameOf(text) };
  const [, scheme = '', rest = ''] = /^(?:git\+)?([a-z]+):\/\/([^\p{Cc}]+)$/iu.exec(text) ?? [];
  if (SCHEMES.includes(scheme.toLowerCase())) return parseUrl(scheme.toLowerCase(), rest);
  if (!/:\/\/|:[^\\:]*@/.test(text)) return undefined;
  throw usageError(
    'That is neither a path nor a git URL.',
    `A URL is user@host:path, or starts with ${SCHEMES.map((name) => `${name}://`).join(', ')}.`,
  );
}

export function withoutSecrets(text: string, { secrets }: Remote): string {
  return secrets
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text);
}
