import {
  ApprovalPrompt,
  CompactionDivider,
  RecoveryPrompt,
  ToolProgress,
  useCompaction,
  useContextItems,
} from '@tierline/react';
import type { ReactElement } from 'react';
import { ComparePanel } from '../compare/compare-panel.tsx';
import { Markdown } from '../markdown/markdown.tsx';
import { Button } from '../ui/button.tsx';
import { LiveReply } from './live-reply.tsx';
import { RunNotice } from './run-notice.tsx';

const renderPlan = (text: string): ReactElement => <Markdown text={text} />;

/** Above the first row. */
export function ConversationStart({
  loadOlder,
  isLoading,
}: {
  readonly loadOlder: () => void;
  readonly isLoading: boolean;
}): ReactElement {
  const { hasOlder } = useContextItems();
  // A summary that was carried over from another session covers no item of this one.
  const carried = useCompaction().compactions.filter(({ throughSeq }) => throughSeq === 0);
  return (
    <div className="chat-column conversation-start">
      {hasOlder ? (
        <Button variant="quiet" isBusy={isLoading} onClick={loadOlder}>
          Earlier messages
        </Button>
      ) : (
        carried.map((compaction) => <CompactionDivider key={compaction.id} compaction={compaction} />)
      )}
    </div>
  );
}

/** Below the last row: all that is under way, or waits for the user. Each part follows its own state. */
export function ConversationEnd(): ReactElement {
  return (
    <div className="conversation-end">
      <div className="chat-column">
        <CompactionDivider />
        <LiveReply />
        <ToolProgress />
        <ApprovalPrompt renderPlan={renderPlan} />
        <RecoveryPrompt />
        <RunNotice />
      </div>
      <ComparePanel />
    </div>
  );
}
