import type { Pack } from '@tierline/core';
import { type ReactElement, useState } from 'react';
import { useContextItems } from '../../hooks/context-hooks.ts';
import type { ContextPackState } from '../../hooks/hook-types.ts';
import { Button } from '../parts/button.tsx';
import { counted, figure, percentOf } from '../parts/format.ts';
import { PAGE_SIZE, Paged } from '../parts/paged.tsx';
import { Live, ReadState } from '../parts/states.tsx';
import { classes, type Styled } from '../parts/styled.ts';
import { ItemRow, type RowActions } from './item-row.tsx';
import { LeftOut, leftOutCount } from './left-out.tsx';
import { RecallNotice } from './recall-notice.tsx';

interface PackItemsProps extends Styled {
  readonly state: ContextPackState;
  readonly packId: string | undefined;
  readonly draft: string | undefined;
}

type View = 'in' | 'out' | 'recalled';

export function PackItems({ state, packId, draft = '', className }: PackItemsProps): ReactElement {
  const { pack } = state;
  return (
    <div className={classes('tl-items', className)}>
      <ReadState of={state} what="the request" empty={!pack && 'No session is open.'} />
      {pack && <Views key={packId} state={state} pack={pack} draft={draft} />}
    </div>
  );
}

interface ViewsProps {
  readonly state: ContextPackState;
  readonly pack: Pack;
  readonly draft: string;
}

function Views({ state, pack, draft }: ViewsProps): ReactElement {
  const { recalledIds, pinnedIds, explain } = state;
  const log = useContextItems();
  const [wanted, setWanted] = useState<View>('in');
  const [filter, setFilter] = useState('');

  const recalled = pack.items.filter(({ id }) => recalledIds.has(id));
  const view = wanted === 'recalled' && recalled.length === 0 ? 'in' : wanted;
  const canFilter = view === 'in' && pack.items.length > PAGE_SIZE;
  const words = canFilter ? filter.trim().toLowerCase() : '';
  const shown = (view === 'recalled' ? recalled : pack.items).filter(
    ({ preview, seq }) => !words || `#${seq}` === words || preview.toLowerCase().includes(words),
  );
  const actions: RowActions = { pack, explain, pin: log.pin, unpin: log.unpin };
  const tab = (to: View, name: string, count: number): ReactElement => (
    <Button aria-pressed={view === to} onClick={() => setWanted(to)}>
      {name} <span className="tl-count">{figure(count)}</span>
    </Button>
  );

  return (
    <>
      <Live>{recalled.length > 0 && <RecallNotice items={recalled} draft={draft} />}</Live>
      <fieldset className="tl-tabs" aria-label="Items to show">
        {tab('in', 'Included', pack.items.length)}
        {tab('out', 'Left out', leftOutCount(pack))}
        {recalled.length > 0 && tab('recalled', 'Recalled', recalled.length)}
      </fieldset>
      {view === 'in' && <Frame pack={pack} />}
      {canFilter && (
        <input
          type="search"
          className="tl-field"
          aria-label="Filter items"
          placeholder="Filter by first words or #number"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      {view === 'out' ? (
        <LeftOut actions={actions} pinnedIds={pinnedIds} />
      ) : shown.length === 0 ? (
        <p className="tl-empty">{words ? 'No item matches.' : 'No messages yet.'}</p>
      ) : (
        <Paged key={`${view} ${words}`} label="Items in the request" items={shown}>
          {(item) => (
            <ItemRow
              key={item.id}
              item={item}
              actions={actions}
              isPinned={pinnedIds.has(item.id)}
              isRecalled={recalledIds.has(item.id)}
            />
          )}
        </Paged>
      )}
    </>
  );
}

/** What the request holds besides its items. */
function Frame({ pack: { buckets, tokens, repairs } }: { readonly pack: Pack }): ReactElement {
  return (
    <>
      {buckets.instructions > 0 && (
        <p className="tl-note" data-bucket="instructions">
          System prompt and tools: {counted(buckets.instructions, 'token')} (
          {percentOf(buckets.instructions, tokens)})
        </p>
      )}
      {repairs.length > 0 && (
        <details className="tl-repairs">
          <summary>{counted(repairs.length, 'repair')} for the provider</summary>
          <ul>
            {[...new Set(repairs)].map((repair) => (
              <li key={repair}>{repair}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
