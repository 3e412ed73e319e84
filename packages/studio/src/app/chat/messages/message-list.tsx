import { CompactionDivider } from '@tierline/react';
import { ArrowDown, FileDiff } from 'lucide-react';
import { memo, type ReactElement, type ReactNode, type Ref, useImperativeHandle, useState } from 'react';
import { type Components, Virtuoso } from 'react-virtuoso';
import { hrefOf, sessionRoute } from '../../shell/route.ts';
import { Button } from '../../ui/button.tsx';
import { Message } from './message.tsx';
import { useMessageActions } from './message-actions.ts';
import type { Row } from './rows.ts';
import { useStickyEnd } from './use-sticky-end.ts';
import './messages.css';

/** Virtuoso counts down from here as older rows are put in front. */
const FIRST_INDEX = 1_000_000_000;
const AT_THE_END = { index: 'LAST', align: 'end' } as const;
const OVERSCAN = { top: 600, bottom: 400 };

export interface ListHandle {
  toEnd(): void;
}

interface Ends {
  readonly start: ReactNode;
  readonly end: ReactNode;
}

interface MessageListProps {
  readonly ref: Ref<ListHandle>;
  readonly rows: readonly Row[];
  /** It opens at this item, and marks it. */
  readonly linkedId: string | undefined;
  readonly ends: Ends;
  readonly onStartReached: () => void;
}

const RowView = memo(function RowView({
  artifacts,
  compactions,
  isLinked,
  ...message
}: Row & { readonly isLinked: boolean }): ReactElement {
  const { session } = useMessageActions();
  return (
    <div className="chat-column chat-row" data-linked={isLinked || undefined}>
      <Message {...message} />
      {artifacts.map(({ id, name, version, status }) => (
        <a
          key={id}
          className="button artifact-link"
          href={hrefOf({ ...sessionRoute('artifacts', session), artifact: id })}
        >
          <FileDiff size={14} aria-hidden />
          <span className="truncate">{name}</span>
          <small>
            version {version}, {status}
          </small>
        </a>
      ))}
      {compactions.map((compaction) => (
        <CompactionDivider key={compaction.id} compaction={compaction} />
      ))}
    </div>
  );
});

const components: Components<Row, Ends> = {
  Header: ({ context }) => context.start,
  Footer: ({ context }) => context.end,
};
const keyOfRow = (_: number, row: Row): string => row.item.id;

/** Numbers the rows so that each keeps its number. When none is left of the first, the list begins anew. */
function useNumbering(rows: readonly Row[]): { readonly first: number; readonly epoch: number } {
  const id = rows[0]?.item.id;
  const [known, setKnown] = useState({ id, first: FIRST_INDEX, epoch: 0 });
  if (known.id === id) return known;
  const added = rows.findIndex(({ item }) => item.id === known.id);
  const next =
    added > 0
      ? { id, first: known.first - added, epoch: known.epoch }
      : { id, first: FIRST_INDEX, epoch: known.epoch + 1 };
  setKnown(next);
  return next;
}

function Rows({
  ref,
  rows,
  linkedId,
  ends,
  first,
  onStartReached,
}: MessageListProps & { readonly first: number }): ReactElement {
  const [linkedAt] = useState(() => rows.findIndex(({ item }) => item.id === linkedId));
  const { isStuck, setScroller, follow, stick } = useStickyEnd(linkedAt < 0);
  const [isAtEnd, setAtEnd] = useState(true);
  useImperativeHandle(ref, () => ({ toEnd: stick }), [stick]);
  return (
    <div className="message-list">
      <Virtuoso
        role="region"
        aria-label="Conversation"
        data={rows}
        context={ends}
        components={components}
        itemContent={(_, row) => <RowView {...row} isLinked={row.item.id === linkedId} />}
        computeItemKey={keyOfRow}
        firstItemIndex={first}
        initialTopMostItemIndex={linkedAt < 0 ? AT_THE_END : { index: linkedAt, align: 'center' }}
        increaseViewportBy={OVERSCAN}
        skipAnimationFrameInResizeObserver
        scrollerRef={setScroller}
        totalListHeightChanged={follow}
        atBottomStateChange={setAtEnd}
        startReached={onStartReached}
      />
      {!isStuck && !isAtEnd && (
        <Button className="to-latest" icon={ArrowDown} onClick={stick}>
          Jump to latest
        </Button>
      )}
    </div>
  );
}

export function MessageList(props: MessageListProps): ReactElement {
  const { first, epoch } = useNumbering(props.rows);
  return <Rows key={epoch} first={first} {...props} />;
}
