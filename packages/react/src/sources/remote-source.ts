import type { Client } from '@tierline/client';
import { codedError } from '../errors.ts';
import { Hub } from '../stores/hub.ts';
import type { Source } from './source.ts';

/** The sessions of a server. Make it once, outside rendering. It sends nothing until a hook is mounted. */
export function remoteSource(client: Client): Source {
  if (typeof client?.createSession !== 'function')
    throw codedError('invalid_option', 'remoteSource needs a client.', 'Pass the result of createClient.');
  return new Hub({
    isLocal: false,
    find: async ({ id, ...scope }) => client.session(id, scope),
    create: async (options) => (await client.createSession(options)).info(),
    list: (options) => client.sessions(options),
    async open({ id, agent, owner }) {
      const session = client.session(id, { agent, owner });
      return {
        session,
        runs: session.runs,
        getPack: session.getPack,
        explain: session.explain,
        diff: session.diff,
        artifacts: (project) => client.project(project, { owner }).artifacts,
        async follow(tell, options) {
          for await (const event of session.events(options)) tell(event);
        },
      };
    },
  });
}
