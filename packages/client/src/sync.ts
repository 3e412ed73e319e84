import type { Remote } from '@tierline/core';
import { type ClientOptions, Transport } from './transport.ts';

export interface RemoteOptions extends ClientOptions {
  /** Names the server in the local store's notes. Default: its URL. Set it if the URL may change. */
  readonly id?: string | undefined;
}

/** The user's own workspace on a server, for `tierline.sync` and `session.sync`. */
export function createRemote(options: RemoteOptions): Remote {
  const transport = new Transport(options);
  const call =
    (name: string) =>
    (body: object): Promise<unknown> =>
      transport.json('POST', `/v1/sync/${name}`, { body, isRepeatable: true });
  return { id: options.id ?? transport.url(''), list: call('list'), pull: call('pull'), push: call('push') };
}
