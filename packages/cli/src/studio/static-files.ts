import { readdir, readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { unreadable } from '../input/read-source.ts';

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
};

/** By the path of their URL. */
export type StaticFiles = ReadonlyMap<string, () => Response>;

/** Reads them all now, so that no request's path ever reaches the file system. */
export async function loadStaticFiles(place: string | URL): Promise<StaticFiles> {
  const folder = typeof place === 'string' ? place : fileURLToPath(place);
  const names = await readdir(folder, { recursive: true }).catch((): string[] => []);
  if (!names.includes('index.html'))
    throw unreadable(
      `the Studio's app in ${JSON.stringify(folder)}`,
      'it has no index.html',
      'Install Tierline again. In a checkout, run npm start -- studio.',
    );
  const files = new Map<string, () => Response>();
  for (const name of names) {
    const type = TYPES[extname(name)];
    if (type === undefined) continue;
    const path = name === 'index.html' ? '/' : `/${name.replaceAll(sep, '/')}`;
    const body = await readFile(join(folder, name));
    // An asset's name holds its hash. The page's address holds the token.
    const caching = path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-store';
    files.set(
      path,
      () => new Response(body, { headers: { 'content-type': type, 'cache-control': caching } }),
    );
  }
  return files;
}
