import type { ReactElement } from 'react';
import { LoadingState } from '../ui/states.tsx';

export function TranscriptScreen(): ReactElement {
  return <LoadingState />;
}
