import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { TierlineOptions } from '@tierline/core';
import type { ServerOptions } from '@tierline/server';
import { usageError } from '../commands/options.ts';
import { describeFailure, unreadable } from '../input/read-source.ts';

/** The command sets these itself. */
const RESERVED = ['store', 'enqueue', 'logger'] as const;

/** Only `serve` and `studio` use `agent`. */
export type Config = Omit<TierlineOptions, (typeof RESERVED)[number]> & Pick<ServerOptions, 'agent'>;

const SHAPE = 'Give a JavaScript module with export default { summarizer, embedder, ... }.';

/** Runs the module at `path`, and gives its default export. The engine and the server check the options in it. */
export async function loadConfig(path: string | undefined): Promise<Config> {
  if (path === undefined) return {};
  const name = JSON.stringify(path);
  await stat(path).catch((error: unknown) => {
    throw unreadable(name, describeFailure(error), SHAPE);
  });
  const module = await import(pathToFileURL(resolve(path)).href).catch((error: unknown) => {
    throw usageError(`The config ${name} failed to load: ${String(error).replace(/\.$/, '')}.`, SHAPE);
  });
  const options: unknown = await module.default;
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw usageError(`The default export of the config ${name} is not an object.`, SHAPE);
  const reserved = RESERVED.find((option) => option in options);
  if (reserved)
    throw usageError(`The config ${name} sets ${reserved}, which the command sets itself.`, 'Leave it out.');
  return options;
}
