import type { ReactElement } from 'react';
import { LoadingState } from '../ui/states.tsx';

export function ArtifactsScreen(): ReactElement {
  return <LoadingState />;
}
