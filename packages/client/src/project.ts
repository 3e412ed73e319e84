import { addFiles } from './add-files.ts';
import { artifactsOf } from './artifacts.ts';
import { memoriesOf } from './memories.ts';
import { Resource } from './resource.ts';
import { savedToolsOf } from './saved-tools.ts';
import { segment, type Transport } from './transport.ts';
import type { RemoteProject } from './types.ts';

export function remoteProject(transport: Transport, id: string, owner: string | undefined): RemoteProject {
  const at = new Resource(transport, `/v1/projects/${segment(id)}`, { owner });
  return {
    id,
    owner,
    memories: memoriesOf(at),
    artifacts: artifactsOf(at),
    savedTools: savedToolsOf(at),
    create: () => at.call('PUT', ''),
    info: () => at.call('GET', ''),
    setRetention: (body) => at.call('PUT', '/retention', { body }),
    export: (options) => at.export(options),
    costs: () => at.call('GET', '/costs'),
    search: (query, options) =>
      at.field('hits', 'POST', '/search', { body: { ...options, query }, isRepeatable: true }),

    addFiles: (files, options) => addFiles(at, files, options),
    files: () => at.all('files', '/files'),
    readFile: (path) => at.field('content', 'GET', '/files/content', { query: { path } }),
    removeFiles: async (paths) =>
      at.field('removed', 'POST', '/files/remove', {
        body: { paths: typeof paths === 'string' ? [paths] : [...paths] },
      }),

    members: () => at.all('members', '/members'),
    share: async (user, role) => at.call('PUT', `/members/${segment(user)}`, { body: { role } }),
    unshare: async (user) => at.call('DELETE', `/members/${segment(user)}`, { isRepeatable: true }),
  };
}
