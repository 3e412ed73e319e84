import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { RemoteProject } from '@tierline/client';
import { type AddedEntries, addEntries, type FileEntry } from '@tierline/files/browser';
import { useRef, useState } from 'react';

export interface Upload {
  /** While files are being added: how many have been read. */
  readonly done: number | undefined;
  readonly result: AddedEntries | undefined;
  readonly error: Error | null;
  readonly wasStopped: boolean;
  add(entries: readonly FileEntry[]): void;
  stop(): void;
}

/** What is added while an upload is under way waits its turn. */
export function useUpload(project: RemoteProject): Upload {
  const queries = useQueryClient();
  const [done, setDone] = useState(0);
  const ending = useRef<AbortController>(undefined);
  const { mutate, isPending, data, error } = useMutation({
    scope: { id: `upload ${project.id}` },
    async mutationFn(entries: readonly FileEntry[]) {
      ending.current = new AbortController();
      const { signal } = ending.current;
      setDone(0);
      const adding = addEntries(project, entries, {
        signal,
        onProgress: (progress) => setDone(progress.done),
      });
      const result = await adding.catch((failure: unknown) => {
        if (!signal.aborted) throw failure;
      });
      return signal.aborted || !result ? 'stopped' : result;
    },
    onSettled: () => queries.invalidateQueries({ queryKey: ['project', project.id] }),
  });
  return {
    done: isPending ? done : undefined,
    result: data === 'stopped' ? undefined : data,
    error,
    wasStopped: data === 'stopped',
    add: mutate,
    stop: () => ending.current?.abort(),
  };
}
