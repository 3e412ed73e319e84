import type { SessionInfo } from '@tierline/core';
import { remoteProject } from './project.ts';
import { Resource } from './resource.ts';
import { remoteSession } from './session.ts';
import { type ClientOptions, type Sending, Transport } from './transport.ts';
import type { Client } from './types.ts';

/** Throws `invalid_option` for a URL that is not one. It sends nothing. */
export function createClient(clientOptions: ClientOptions): Client {
  const transport = new Transport(clientOptions);
  const at = new Resource(transport, '/v1');
  return {
    session: (id, options = {}) => remoteSession(transport, id, options),
    async createSession({ owner, ...body } = {}) {
      const sending = { body, query: { owner }, isRepeatable: body.id !== undefined };
      const { id } = await at.call<SessionInfo>('POST', '/sessions', sending);
      return remoteSession(transport, id, { agent: body.agent, owner });
    },
    sessions: (options) => at.call('GET', '/sessions', { query: { ...options } }),
    allSessions: (options) => at.list('sessions', '/sessions', { ...options }),
    project: (id, options) => remoteProject(transport, id, options?.owner),
    sharedProjects: () => at.all('projects', '/shared-projects'),
    costs: () => at.call('GET', '/costs'),
    import: (source, options) =>
      at.call('POST', '/import', { raw: source as Sending['raw'], query: { id: options?.id } }),
    audit: () => at.list('entries', '/audit'),
  };
}
