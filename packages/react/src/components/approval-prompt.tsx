import type { Approval } from '@tierline/agent';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useChat } from '../hooks/chat-hooks.ts';
import { Button } from './parts/button.tsx';
import { exactJson } from './parts/format.ts';
import { Failure, Live } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';
import { TextBlock } from './parts/text-block.tsx';
import { useAction } from './parts/use-action.ts';
import { useSessionKey } from './parts/use-session-key.ts';

export interface ApprovalPromptProps extends Styled {
  /** Default: every open one. */
  readonly approval?: Approval | undefined;
  /** Default: as plain text. */
  readonly renderPlan?: ((text: string) => ReactNode) | undefined;
}

const WORDS = {
  plan: { title: 'Approve this plan?', yes: 'Approve', no: 'Reject' },
  tool: { title: 'Allow this call?', yes: 'Approve', no: 'Reject' },
  retry: { title: 'Run this call again?', yes: 'Run again', no: 'Skip' },
} as const;

const takeFocus = (field: HTMLElement | null): void => field?.focus();

/** Asks the user to decide on a plan, a tool call, or the repeat of an interrupted call. */
export function ApprovalPrompt({ approval, ...rest }: ApprovalPromptProps): ReactElement {
  const { approvals } = useChat();
  const session = useSessionKey();
  // An approval's id is unique only within its session.
  const decision = (open: Approval): ReactElement => (
    <Decision key={`${session} ${open.id}`} approval={open} {...rest} />
  );
  return approval ? decision(approval) : <Live>{approvals.map(decision)}</Live>;
}

function Decision({
  approval,
  renderPlan,
  className,
}: ApprovalPromptProps & { readonly approval: Approval }): ReactElement {
  const chat = useChat();
  const { id, kind } = approval;
  const { title, yes, no } = WORDS[kind];
  const original = kind === 'plan' ? approval.plan : '';
  const [plan, setPlan] = useState(original);
  const [isEditing, setEditing] = useState(false);
  const [reason, setReason] = useState('');
  const { pending, error, run } = useAction();
  const isEdited = plan !== original;
  const disabled = pending !== undefined;
  const approve = (): Promise<void> => chat.approve(id, isEdited ? { plan } : {});
  const reject = (): Promise<void> => chat.reject(id, reason.trim() ? { reason } : {});

  return (
    <section
      className={classes('tl-approval tl-card', className)}
      // Several calls may wait at once, and landmarks must have different names.
      role={kind === 'plan' ? undefined : 'group'}
      aria-label={title}
      data-kind={kind}
      data-tone="accent"
    >
      <div className="tl-item-head">
        <strong>{title}</strong> {kind !== 'plan' && <code>{approval.call.name}</code>}
        {isEdited && <span className="tl-badge">Edited</span>}
      </div>
      {kind === 'retry' && <p>It was begun before the interruption, and may or may not have taken effect.</p>}
      {kind === 'plan' && approval.truncated && (
        <p>The model reached its output limit, so the plan is cut off.</p>
      )}
      {kind !== 'plan' ? (
        <TextBlock label="Arguments" kind="code">
          {exactJson(approval.call.input)}
        </TextBlock>
      ) : isEditing ? (
        <textarea
          ref={takeFocus}
          className="tl-field"
          aria-label="Plan"
          rows={10}
          value={plan}
          onChange={({ target }) => setPlan(target.value)}
        />
      ) : renderPlan ? (
        <div className="tl-plan">{renderPlan(plan)}</div>
      ) : (
        <TextBlock label="Plan" kind="prose">
          {plan}
        </TextBlock>
      )}
      <div className="tl-decision">
        <div className="tl-actions">
          <Button
            variant="primary"
            disabled={disabled || (isEdited && !plan.trim())}
            onClick={() => run('approve', approve)}
          >
            {yes}
          </Button>
          {kind === 'plan' && (
            <Button onClick={() => setEditing(!isEditing)}>{isEditing ? 'Done editing' : 'Edit plan'}</Button>
          )}
        </div>
        <form
          className="tl-actions"
          onSubmit={(event) => {
            event.preventDefault();
            run('reject', reject);
          }}
        >
          <input
            className="tl-field"
            aria-label="Reason"
            placeholder={kind === 'plan' ? 'What should change?' : 'Reason (optional)'}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <Button type="submit" disabled={disabled}>
            {no}
          </Button>
        </form>
      </div>
      {kind === 'plan' && (
        <p className="tl-note">
          Rejecting with a reason asks for a new plan. Without one it cancels the task.
        </p>
      )}
      <Failure error={error} />
    </section>
  );
}
