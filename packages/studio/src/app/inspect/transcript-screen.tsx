import { FileUp } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { Analysed } from '../../wire.ts';
import { navigate } from '../shell/route.ts';
import { Button } from '../ui/button.tsx';
import { useCell } from '../ui/cell.ts';
import { Field } from '../ui/field.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { formatBytes, plural } from '../ui/format.ts';
import { Page } from '../ui/page.tsx';
import { EmptyState, InlineError } from '../ui/states.tsx';
import { analyse, analysis, budget, forgetAnalysis, type Transcript } from './analysis.ts';
import './transcript.css';

const nameOf = (of: Transcript): string => (of === 'sample' ? 'the sample' : of.name);

function inspect({ sessionId, agent }: Analysed): void {
  navigate({ screen: 'inspect', session: sessionId, agent });
  forgetAnalysis();
}

function Running({ of, startedAt }: { readonly of: Transcript; readonly startedAt: number }): ReactElement {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <div className="card stack">
      <div className="spread">
        <div>
          <h2 role="status">Analysing {nameOf(of)}…</h2>
          <p className="facts">
            {of !== 'sample' && <span>{formatBytes(of.size)}</span>}
            <span>{Math.max(0, Math.round((now - startedAt) / 1000))} s</span>
          </p>
        </div>
        <Button onClick={forgetAnalysis}>Cancel</Button>
      </div>
      <progress aria-label="Analysis" />
    </div>
  );
}

/** Goes straight on, unless there is something to read first. */
function Done({ of, result }: { readonly of: Transcript; readonly result: Analysed }): ReactElement | null {
  const { turns, warnings } = result;
  useEffect(() => {
    if (result.warnings.length === 0) inspect(result);
  }, [result]);
  if (warnings.length === 0) return null;
  return (
    <div className="card stack">
      <div className="spread">
        <h2 role="status">
          Played {plural(turns, 'turn')} of {nameOf(of)}, with {plural(warnings.length, 'warning')}
        </h2>
        <Button variant="primary" autoFocus onClick={() => inspect(result)}>
          Inspect
        </Button>
      </div>
      {[...new Set(warnings)].map((warning) => (
        <p key={warning} className="notice" data-tone="yellow">
          {warning}
        </p>
      ))}
    </div>
  );
}

function Failed({
  of,
  error,
}: {
  readonly of?: Transcript | undefined;
  readonly error: unknown;
}): ReactElement {
  return (
    <div className="card stack">
      <div className="spread">
        <h2>Could not analyse {of ? nameOf(of) : 'what was dropped'}</h2>
        {of && <Button onClick={() => analyse(of)}>Try again</Button>}
      </div>
      <InlineError error={error} />
    </div>
  );
}

export function TranscriptScreen(): ReactElement {
  const current = useCell(analysis);
  const typed = useCell(budget);
  const actions = (
    <>
      <FileButton variant="primary" onFiles={([file]) => analyse(file as File)}>
        Choose a file
      </FileButton>
      <Button onClick={() => analyse('sample')}>Open the sample</Button>
    </>
  );
  return (
    <Page title="Analyse a transcript">
      <div className="transcript stack">
        <div className="drop-zone">
          <EmptyState icon={FileUp} title="Drop a transcript anywhere" actions={actions}>
            A request or an array of messages, as JSON or JSON Lines, from Anthropic, OpenAI, Gemini or the AI
            SDK. It is played turn by turn into a new session. No model is called. A Tierline export is
            imported.
          </EmptyState>
        </div>
        <Field
          label="Budget"
          hint="The most input tokens in a request of your transcript. A smaller one brings more compactions."
        >
          <input
            type="number"
            min={1}
            value={typed}
            placeholder="From the model's window"
            onChange={({ target }) => budget.set(target.value)}
          />
        </Field>
        {current?.state === 'running' && <Running {...current} />}
        {current?.state === 'done' && <Done {...current} />}
        {current?.state === 'failed' && <Failed {...current} />}
      </div>
    </Page>
  );
}
