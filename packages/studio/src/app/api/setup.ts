import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ProjectList, StudioSetup } from '../../wire.ts';
import { callStudio } from './studio.ts';

export function useSetupQuery(): UseQueryResult<StudioSetup> {
  return useQuery({ queryKey: ['setup'], queryFn: () => callStudio<StudioSetup>('GET', '/setup') });
}

/** No screen is shown until it has loaded. */
export function useSetup(): StudioSetup {
  return useSetupQuery().data as StudioSetup;
}

/** Where a session opens. Without a model there is nobody to chat with. */
export function useFirstScreen(): 'chat' | 'inspect' {
  return useSetup().models.length > 0 ? 'chat' : 'inspect';
}

export function useProjects(): UseQueryResult<ProjectList> {
  return useQuery({ queryKey: ['projects'], queryFn: () => callStudio<ProjectList>('GET', '/projects') });
}
