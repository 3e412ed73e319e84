import type { ChatModel } from '@tierline/core';
import { usageError } from '../commands/options.ts';
import type { Io } from '../terminal/terminal.ts';
import { type Account, VENDORS, type Vendor, vendorOf } from './vendors.ts';

export interface Variables {
  readonly env: Io['env'];
  /** Those of `.env`. */
  readonly file: Io['env'];
}

export interface Connected {
  /** The default first. */
  readonly models: readonly ChatModel[];
  readonly missingKeys: readonly string[];
  readonly warnings: readonly string[];
}

/** Neither value is ever quoted: a URL may hold a password too. */
function accountAt(
  { keyVariable, urlVariable }: Vendor,
  { env, file }: Variables,
): Account | string | undefined {
  const ownKey = env[keyVariable]?.trim();
  const apiKey = ownKey || file[keyVariable];
  if (!apiKey) return undefined;
  if (!/^[!-~]+$/.test(apiKey) || /["'`]/.test(apiKey))
    return `${keyVariable} holds a space, a quote or another character that no key has. Copy it again.`;
  const ownUrl = env[urlVariable]?.trim();
  const baseUrl = ownUrl || file[urlVariable] || undefined;
  // Otherwise a cloned folder could have the user's own key sent anywhere.
  if (baseUrl && !ownUrl && apiKey !== file[keyVariable])
    return `${keyVariable} is from the environment, so it is not sent to the ${urlVariable} of .env. Set both in one place.`;
  if (baseUrl && !(URL.canParse(baseUrl) && /^https?:\/\//i.test(baseUrl)))
    return `${urlVariable} is not an HTTP URL. Correct it, or unset it.`;
  return { apiKey, baseUrl };
}

function loadFailure({ keyVariable, sdk }: Vendor, error: unknown): string {
  if (Object(error).code !== 'ERR_MODULE_NOT_FOUND') throw error;
  return `${keyVariable} is set, but its SDK is not installed. Beside tierline, run: npm install ${sdk}`;
}

/** A vendor that cannot be used is only a warning, unless one of its models was asked for. */
export async function connectModels(
  wanted: readonly string[] | undefined,
  variables: Variables,
): Promise<Connected> {
  const models = new Map<string, ChatModel>();
  const [missingKeys, warnings]: [string[], string[]] = [[], []];
  for (const vendor of VENDORS) {
    const ids = wanted?.filter((id) => vendorOf(id) === vendor) ?? vendor.models;
    if (ids.length === 0) continue;
    const account = accountAt(vendor, variables);
    const client =
      typeof account === 'object'
        ? await vendor.connect(account).catch((error: unknown) => loadFailure(vendor, error))
        : account;
    if (typeof client === 'function') for (const id of ids) models.set(id, client(id));
    else if (wanted)
      throw usageError(
        `The model ${JSON.stringify(ids[0])} cannot be used.`,
        client ?? `Set ${vendor.keyVariable}, in .env or the environment.`,
      );
    else if (client) warnings.push(client);
    else missingKeys.push(vendor.keyVariable);
  }
  return {
    models: (wanted ?? [...models.keys()]).flatMap((id) => models.get(id) ?? []),
    missingKeys,
    warnings,
  };
}
