import type { ContextItem, Pack } from '@tierline/core';
import { type ReactElement, useCallback, useRef, useState } from 'react';
import { useCurrentSession } from '../../hooks/session-hooks.ts';
import type { AnySession } from '../../sources/backend.ts';
import { Button } from '../parts/button.tsx';
import { PAGE_SIZE } from '../parts/paged.tsx';
import { ReadState } from '../parts/states.tsx';
import { useFetched } from '../parts/use-fetched.ts';
import type { ListedItem } from './item-line.tsx';
import { ItemRow, type RowActions } from './item-row.tsx';

const PREVIEW = /^.{0,100}/su;

/** A recalled item counts among the pack's `coldItems`, but is in it. */
export const leftOutCount = ({ items, coldItems }: Pack): number =>
  Math.max(0, coldItems - items.filter(({ form, seq }) => form === 'recalled' && seq !== undefined).length);

/** A page and one more, the newest first. It starts where the summary ends, so a long session costs no more. */
async function readPage(session: AnySession, pack: Pack, from: number | undefined): Promise<ContextItem[]> {
  const found: ContextItem[] = [];
  if (leftOutCount(pack) === 0) return found;
  const inPack = new Set(pack.items.map(({ seq }) => seq));
  const end = pack.compaction?.throughSeq ?? pack.items.reduce((last, { seq = 0 }) => Math.max(last, seq), 0);
  for await (const item of session.items({ before: from ?? end + 1, newestFirst: true })) {
    if (!inPack.has(item.seq)) found.push(item);
    if (found.length > PAGE_SIZE) break;
  }
  return found;
}

function toListed({ id, seq, role, tokens, text }: ContextItem): ListedItem {
  const start = PREVIEW.exec(text)?.[0] ?? '';
  return { id, seq, role, tokens, tier: 'cold', preview: start.length < text.length ? `${start}…` : start };
}

interface LeftOutProps {
  readonly actions: RowActions;
  /** Another set whenever a pin may have changed. */
  readonly pinnedIds: ReadonlySet<string>;
}

/** Pages back through the branch's items that are not in a pack. */
export function LeftOut({ actions, pinnedIds }: LeftOutProps): ReactElement {
  const { pack } = actions;
  const { open } = useCurrentSession();
  // Where each page after the first begins.
  const [starts, setStarts] = useState<readonly number[]>([]);
  const from = starts.at(-1);
  const read = useCallback(
    async () => ({ from, items: await readPage(await open(), pack, from) }),
    [open, pack, from],
  );
  const state = useFetched(read, pinnedIds);
  const { items = [] } = state.value ?? {};
  const next = state.value?.from === from && items.length > PAGE_SIZE ? items[PAGE_SIZE - 1]?.seq : undefined;

  const [protectedSeq, setProtectedSeq] = useState<number>();
  const note = useRef<HTMLParagraphElement>(null);
  // In a preview the row then leaves this list, and would take the focus with it.
  async function pin(itemId: string): Promise<void> {
    await actions.pin(itemId);
    if (pack.id !== 'preview') return;
    setProtectedSeq(items.find(({ id }) => id === itemId)?.seq);
    note.current?.focus({ preventScroll: true });
  }

  return (
    <>
      <ReadState of={state} what="what is left out" empty={items.length === 0 && 'Nothing is left out.'} />
      <p ref={note} className="tl-note" role="status" tabIndex={-1}>
        {protectedSeq !== undefined
          ? `#${protectedSeq} is protected, and now included.`
          : items.length > 0 && 'The newest first. Search and recall can still reach them.'}
      </p>
      {(from !== undefined || items.length > PAGE_SIZE) && (
        <fieldset className="tl-pager" aria-label="Items left out: pages">
          <Button
            variant="quiet"
            disabled={from === undefined}
            onClick={() => setStarts(starts.slice(0, -1))}
          >
            Newer
          </Button>
          <span aria-live="polite">Page {starts.length + 1}</span>
          <Button
            variant="quiet"
            disabled={next === undefined}
            onClick={() => next && setStarts([...starts, next])}
          >
            Older
          </Button>
        </fieldset>
      )}
      {items.length > 0 && (
        <ul className="tl-rows" aria-label="Items left out">
          {items.slice(0, PAGE_SIZE).map((item) => (
            <ItemRow
              key={item.id}
              item={toListed(item)}
              actions={{ ...actions, pin }}
              isPinned={item.pinned}
            />
          ))}
        </ul>
      )}
    </>
  );
}
