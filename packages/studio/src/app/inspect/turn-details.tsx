import { ContextPanel } from '@tierline/react';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Turn } from '../../wire.ts';
import { useRoute } from '../shell/route.ts';
import { IconButton } from '../ui/button.tsx';
import { formatCount, formatTime } from '../ui/format.ts';
import { LoadingState } from '../ui/states.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { ChangesView } from './changes-view.tsx';
import { ReplyView } from './reply-view.tsx';
import { RequestView } from './request-view.tsx';
import { factsOf } from './turn-facts.ts';
import type { ChosenTurn } from './use-chosen-turn.ts';

const VIEWS = { pack: 'Pack', changes: 'Changes', request: 'Request', reply: 'Reply' } as const;
type View = keyof typeof VIEWS;
const NAMES = Object.keys(VIEWS) as View[];

function Facts({ turn }: { readonly turn: Turn }): ReactElement {
  const facts = [turn.model, ...factsOf(turn), !turn.simulated && formatTime(turn.createdAt)];
  return (
    <>
      {turn.compaction && (
        <span className="badge" data-tone="accent">
          Compacted
        </span>
      )}
      <p className="facts">{facts.map((fact) => fact && <span key={fact}>{fact}</span>)}</p>
    </>
  );
}

export function TurnDetails({ state }: { readonly state: ChosenTurn }): ReactElement {
  const { turn, previous, number, choose } = state;
  const route = useRoute();
  const view = NAMES.find((name) => name === route.tab) ?? 'pack';
  const tabs = NAMES.map((tab) => ({ label: VIEWS[tab], route: { ...route, tab }, isCurrent: tab === view }));
  return (
    <section className="card turn-details" aria-label="Chosen turn">
      <header>
        <div className="row">
          <div className="turn-stepper">
            <IconButton icon={ChevronLeft} label="Previous turn" onClick={() => choose(number - 1)} />
            <h2>Turn {formatCount(turn?.number ?? number)}</h2>
            <IconButton icon={ChevronRight} label="Next turn" onClick={() => choose(number + 1)} />
          </div>
          {turn && <Facts turn={turn} />}
        </div>
        <Tabs label="Views of the turn" tabs={tabs} />
      </header>
      <div className="turn-view stack" key={view === 'pack' ? view : turn?.packId}>
        {!turn && <LoadingState />}
        {turn && view === 'pack' && <ContextPanel packId={turn.packId} />}
        {turn && view === 'changes' && <ChangesView turn={turn} previous={previous} />}
        {turn && view === 'request' && <RequestView turn={turn} />}
        {turn && view === 'reply' && <ReplyView turn={turn} onSend={() => choose(turn.number)} />}
      </div>
    </section>
  );
}
