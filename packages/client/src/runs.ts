import type { RunInfo } from '@tierline/agent';
import type {
  AskAllOptions,
  FollowOptions,
  RemoteAsks,
  RemoteFailure,
  RemoteRuns,
  RunFrame,
} from './agent-types.ts';
import type { Resource } from './resource.ts';
import { streamed } from './streamed.ts';
import { segment } from './transport.ts';

type AskFrame<Result> =
  | { readonly type: 'text'; readonly text: string; readonly model: string }
  | { readonly type: 'failure'; readonly failure: RemoteFailure }
  | { readonly type: 'done'; readonly result: Result };

export function runsOf(at: Resource): RemoteRuns {
  const post = async <Options extends FollowOptions>(path: string, options?: Options): Promise<RunInfo> => {
    const { onFrame, signal, ...body }: FollowOptions = options ?? {};
    if (!onFrame) return at.call('POST', path, { body, signal });
    return (await streamed<RunFrame>(at, path, { body, signal, onFrame })).run;
  };
  return {
    start: (prompt, options) => post('/runs', { ...options, prompt }),
    task: (prompt, options) => post('/tasks', { ...options, prompt }),
    regenerate: (options) => post('/runs/regenerate', options),
    approve: async (id, options) => post(`/approvals/${segment(id)}/approve`, options),
    reject: async (id, options) => post(`/approvals/${segment(id)}/reject`, options),
    resume: (options) => post('/runs/resume', options),
    cancel: () => at.field('run', 'POST', '/runs/cancel'),
    async get(id) {
      if (id !== undefined) return at.call('GET', `/runs/${segment(id)}`);
      return (await at.field<RunInfo[]>('runs', 'GET', '/runs', { query: { limit: 1 } }))[0];
    },
    list: () => at.list('runs', '/runs'),
  };
}

export function asksOf(at: Resource): RemoteAsks {
  const post = async <Result>(path: string, options: AskAllOptions = {}): Promise<Result> => {
    const { onText, onFailure, signal, ...body } = options;
    if (!onText && !onFailure) return at.call('POST', path, { body, signal });
    const onFrame = (frame: AskFrame<Result>): void => {
      if (frame.type === 'text') onText?.(frame.text, frame.model);
      if (frame.type === 'failure') onFailure?.(frame.failure);
    };
    return (await streamed(at, path, { body, signal, onFrame })).result;
  };
  return {
    askAll: (options) => post('/ask-all', options),
    consensus: (options) => post('/consensus', options),
  };
}
