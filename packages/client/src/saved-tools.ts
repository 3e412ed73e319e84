import type { SavedTool } from '@tierline/agent';
import type { RemoteSavedTools } from './agent-types.ts';
import { TierlineClientError } from './errors.ts';
import type { Resource } from './resource.ts';
import { segment } from './transport.ts';

const pathOf = (name: string): string => `/tools/${segment(name)}`;

/** Where the server answers 404 for an unknown name, the library gives a value. */
function unknownAs<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (TierlineClientError.is(error, 'not_found') && error.facts.kind === 'tool') return value;
    throw error;
  };
}

export function savedToolsOf(at: Resource): RemoteSavedTools {
  return {
    list: () => at.all('tools', '/tools'),
    get: async (name, version) => at.call('GET', pathOf(name), { query: { version } }),
    versions: async (name) => at.all<SavedTool>('tools', `${pathOf(name)}/versions`).catch(unknownAs([])),
    remove: async (name) => at.call('DELETE', pathOf(name)).then(() => true, unknownAs(false)),
  };
}
