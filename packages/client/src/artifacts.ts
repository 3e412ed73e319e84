import type { RemoteArtifacts } from './agent-types.ts';
import { brokeOff } from './errors.ts';
import type { Resource } from './resource.ts';
import { segment } from './transport.ts';

const pathOf = (id: string): string => `/artifacts/${segment(id)}`;

export function artifactsOf(at: Resource): RemoteArtifacts {
  const review =
    (action: string): RemoteArtifacts['apply'] =>
    async (id, options) =>
      at.call('POST', `${pathOf(id)}/${action}`, { signal: options?.signal });
  return {
    list: (options) => at.list('artifacts', '/artifacts', { ...options }),
    get: async (id) => at.call('GET', pathOf(id)),
    versions: (name) => at.all('artifacts', '/artifact-versions', { name }),
    diff: async (id) => at.field('diff', 'GET', `${pathOf(id)}/diff`),
    async read(id) {
      const response = await at.send('GET', `${pathOf(id)}/content`);
      const bytes = await response.arrayBuffer().catch((cause: unknown) => {
        throw brokeOff('The artifact broke off.', at.transport.signal, cause);
      });
      return new Uint8Array(bytes);
    },
    test: review('test'),
    apply: review('apply'),
    reject: review('reject'),
    undo: review('undo'),
  };
}
