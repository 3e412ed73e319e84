import type { Artifact, Provenance, TestResult } from '@tierline/agent';
import { type ReactElement, type ReactNode, useCallback, useRef, useState } from 'react';
import { useArtifacts } from '../hooks/chat-hooks.ts';
import { Button, ConfirmButton } from './parts/button.tsx';
import { DiffText } from './parts/diff-text.tsx';
import { Facts } from './parts/facts.tsx';
import { counted } from './parts/format.ts';
import { Failure, Live, ReadState } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';
import { TextBlock } from './parts/text-block.tsx';
import { Time } from './parts/time.tsx';
import { useAction } from './parts/use-action.ts';
import { useFetched } from './parts/use-fetched.ts';

export interface ArtifactDiffProps extends Styled {
  readonly artifact: Artifact;
  /** Gets a unified diff. Default: as plain text, with its changed lines marked. */
  readonly renderDiff?: ((diff: string) => ReactNode) | undefined;
  /** Adds a button that leads to the request which made the artifact. */
  readonly onOpenPack?: ((provenance: Provenance) => void) | undefined;
}

const STATUSES = {
  proposed: { name: 'Proposed', tone: 'accent' },
  applied: { name: 'Applied', tone: 'green' },
  rejected: { name: 'Rejected', tone: 'red' },
  undone: { name: 'Undone', tone: 'yellow' },
} as const;

const UNDER_WAY = { test: 'Testing…', apply: 'Applying…', reject: 'Rejecting…', undo: 'Undoing…' } as const;

/** A change that a model proposed: where it came from, what it does, and the buttons to decide on it. */
export function ArtifactDiff(props: ArtifactDiffProps): ReactElement {
  const { id, createdAt } = props.artifact;
  return <Review key={`${id} ${createdAt.getTime()}`} {...props} />;
}

function Review({ artifact: given, renderDiff, onOpenPack, className }: ArtifactDiffProps): ReactElement {
  const artifacts = useArtifacts({ scope: 'project' });
  const listed = artifacts.artifacts.find(({ id }) => id === given.id);
  // The parent, the project's list and an action may each have the news first, so the last to change is shown.
  const [seen, setSeen] = useState({ given, listed, artifact: listed ?? given });
  if (seen.given !== given || seen.listed !== listed)
    setSeen({ given, listed, artifact: (seen.listed !== listed && listed) || given });
  const { artifact } = seen;
  const { id, name, status, provenance, test } = artifact;
  const readDiff = artifacts.diff;
  const diff = useFetched(
    useCallback(() => readDiff(id), [readDiff, id]),
    status,
  );
  const { pending, error, run } = useAction();
  const card = useRef<HTMLElement>(null);

  const press = (action: keyof typeof UNDER_WAY): { disabled: boolean; onClick(): void } => ({
    disabled: pending !== undefined,
    onClick: () =>
      run(UNDER_WAY[action], async () => {
        // A rejected artifact has no buttons to hold the focus.
        if (action === 'reject') card.current?.focus();
        // An apply that fails still stores the gate's verdict.
        const result = await artifacts[action](id).finally(artifacts.reload);
        setSeen((now) => ({ ...now, artifact: result }));
      }),
  });
  const isApplied = status === 'applied';

  return (
    <article
      ref={card}
      className={classes('tl-artifact tl-card', className)}
      aria-label={`${name}, version ${artifact.version}`}
      data-status={status}
      tabIndex={-1}
    >
      <div className="tl-heading">
        <div className="tl-item-head">
          <strong>{name}</strong>{' '}
          <span className="tl-badge" data-tone={STATUSES[status].tone} aria-live="polite">
            {STATUSES[status].name}
          </span>
        </div>
        <Facts>
          {`${artifact.kind === 'patch' ? 'Patch' : 'File'}, version ${artifact.version}`}
          {counted(artifact.files.length, 'file')}
          <Time at={artifact.createdAt} />
        </Facts>
      </div>
      <div className="tl-provenance">
        <span className="tl-facts">
          {provenance
            ? `Made by ${provenance.model} in session ${provenance.sessionId}, run ${provenance.runId}`
            : 'Saved with no record of where it came from'}
        </span>{' '}
        {provenance && onOpenPack && (
          <Button variant="quiet" onClick={() => onOpenPack(provenance)}>
            See what the model saw
          </Button>
        )}
      </div>
      <ReadState of={diff} what="the changes" empty={diff.value === '' && 'It changes nothing.'} />
      {diff.value && (renderDiff ? renderDiff(diff.value) : <DiffText diff={diff.value} />)}
      <Live>{test ? <Verdict test={test} /> : <p className="tl-note">Not tested.</p>}</Live>
      <Failure error={error} />
      {status !== 'rejected' && (
        <div className="tl-actions">
          <Button variant={isApplied ? undefined : 'primary'} {...press(isApplied ? 'undo' : 'apply')}>
            {isApplied ? 'Undo' : 'Apply'}
          </Button>
          {!isApplied && <Button {...press('test')}>Test</Button>}
          {!isApplied && (
            <ConfirmButton question="Reject for good?" {...press('reject')}>
              Reject
            </ConfirmButton>
          )}
          <span className="tl-facts" role="status">
            {pending}
          </span>
        </div>
      )}
    </article>
  );
}

function Verdict({
  test: { ok, timedOut, exitCode, testedAt, output },
}: {
  readonly test: TestResult;
}): ReactElement {
  return (
    <details className="tl-verdict" data-result={ok ? 'passed' : 'failed'} open={!ok}>
      <summary>
        <span className="tl-badge" data-tone={ok ? 'green' : 'red'}>
          {ok ? 'Test passed' : timedOut ? 'Test timed out' : 'Test failed'}
        </span>{' '}
        <Facts>
          {exitCode !== undefined && `exit code ${exitCode}`}
          <Time at={testedAt} />
        </Facts>
      </summary>
      <div aria-live="off">
        <TextBlock label="Test output" kind="code">
          {output.trimEnd() || '(no output)'}
        </TextBlock>
      </div>
    </details>
  );
}
