import type { Memories } from '@tierline/core';
import type { Resource } from './resource.ts';
import { segment } from './transport.ts';

export function memoriesOf(holder: Resource): Memories {
  return {
    add: (text, options) => holder.call('POST', '/memories', { body: { ...options, text } }),
    revise: async (id, text) => holder.call('PUT', `/memories/${segment(id)}`, { body: { text } }),
    remove: async (id) => holder.call('DELETE', `/memories/${segment(id)}`),
    list: () => holder.all('memories', '/memories'),
  };
}
