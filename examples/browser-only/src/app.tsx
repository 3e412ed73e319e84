import type { Agent } from '@tierline/agent';
import {
  ConnectionNotice,
  localSource,
  RecoveryPrompt,
  TierlineProvider,
  UpdatedElsewhere,
} from '@tierline/react';
import { type ReactElement, useMemo, useState } from 'react';
import { Checkpoints } from './checkpoints.tsx';
import { Composer } from './composer.tsx';
import { Context } from './context.tsx';
import { SESSION_ID, SESSION_OPTIONS, tierline } from './engine.ts';
import { Entries } from './entries.tsx';
import { KeyForm } from './key-form.tsx';

export function App(): ReactElement {
  const [agent, setAgent] = useState<Agent>();
  const [draft, setDraft] = useState('');
  const source = useMemo(() => localSource({ tierline, agent, session: SESSION_OPTIONS }), [agent]);
  return (
    <TierlineProvider source={source} sessionId={SESSION_ID}>
      <main>
        <h1>Notebook</h1>
        <ConnectionNotice />
        <UpdatedElsewhere />
        <RecoveryPrompt />
        <Entries />
        <Composer draft={draft} onDraft={setDraft} canAsk={agent !== undefined} />
      </main>
      <aside>
        <Context draft={draft} />
        <Checkpoints />
        <KeyForm agent={agent} onAgent={setAgent} />
      </aside>
    </TierlineProvider>
  );
}
