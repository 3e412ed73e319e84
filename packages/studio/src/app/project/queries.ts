import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { RemoteProject } from '@tierline/client';

/** A project has no live events, and an agent or a host may be adding to it. */
const REFRESH_MS = 10_000;

export interface ProjectProps {
  readonly project: RemoteProject;
}

export function useProjectQuery<Data>(
  project: RemoteProject,
  part: string,
  read: () => Promise<Data>,
): UseQueryResult<Data> {
  return useQuery({ queryKey: ['project', project.id, part], queryFn: read, refetchInterval: REFRESH_MS });
}
