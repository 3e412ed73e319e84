import { useQuery } from '@tanstack/react-query';
import type { ContextItem, Usage } from '@tierline/core';
import { Send } from 'lucide-react';
import { Fragment, type ReactElement, useState } from 'react';
import type { RecordedReply, Resent, Turn } from '../../wire.ts';
import { useRoutedSession } from '../api/routed-session.ts';
import { useSetup } from '../api/setup.ts';
import { callStudio } from '../api/studio.ts';
import { Markdown } from '../markdown/markdown.tsx';
import { Button } from '../ui/button.tsx';
import { formatCount, formatDollars, formatDuration } from '../ui/format.ts';
import { KeyAdvice } from '../ui/key-advice.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { LongText } from '../ui/long-text.tsx';
import { InlineError, LoadingState } from '../ui/states.tsx';

function usePackCall<Result>({
  packId,
}: Turn): (method: 'GET' | 'POST', action: string, body?: object) => Promise<Result> {
  const { id, agent } = useRoutedSession();
  const path = `/sessions/${encodeURIComponent(id)}/packs/${encodeURIComponent(packId)}`;
  return (method, action, body) => callStudio(method, `${path}/${action}`, { query: { agent }, body });
}

function Spent(call: { model?: string; usage?: Usage; cost?: number; durationMs?: number }): ReactElement {
  const { model, usage, cost, durationMs } = call;
  return (
    <p className="facts">
      {model && <span>{model}</span>}
      {usage && (
        <span>
          {formatCount(usage.inputTokens)} tokens in, {formatCount(usage.outputTokens)} out
        </span>
      )}
      {cost !== undefined && <span>{formatDollars(cost)}</span>}
      {durationMs !== undefined && <span>{formatDuration(durationMs)}</span>}
    </p>
  );
}

/** Its words as Markdown, and its tool calls as they were written. */
function ReplyText({ text, spans = [] }: Pick<ContextItem, 'text' | 'spans'>): ReactElement {
  const ends = [0, ...spans.map(({ end }) => end)];
  return (
    <>
      {spans.map(({ start, end, name }, at) => (
        <div key={start} className="stack">
          {text.slice(ends[at], start).trim() && <Markdown text={text.slice(ends[at], start)} />}
          <LongText label={`Call of ${name}`} text={text.slice(start, end)} />
        </div>
      ))}
      {text.slice(ends.at(-1)).trim() && <Markdown text={text.slice(ends.at(-1))} />}
      {text.trim() === '' && <p className="muted">The reply has no text.</p>}
    </>
  );
}

function Recorded({ turn }: { readonly turn: Turn }): ReactElement {
  const call = usePackCall<RecordedReply>(turn);
  const query = useQuery({
    queryKey: ['reply', turn.packId, turn.usage],
    queryFn: () => call('GET', 'reply'),
    gcTime: 0,
  });
  return (
    <section className="stack" aria-label="Recorded reply">
      <header>
        <h3>Recorded reply</h3>
        {turn.simulated ? <p className="facts">From the transcript</p> : <Spent {...turn} />}
      </header>
      <Loaded query={query}>
        {({ items }) =>
          items.length > 0 ? (
            items.map((item) => (
              <Fragment key={item.id}>
                <ReplyText {...item} />
                {item.partial && <p className="notice">The reply broke off here.</p>}
                {item.truncated && <p className="notice">The model stopped at its output limit.</p>}
              </Fragment>
            ))
          ) : (
            <p className="muted">No reply to this request has been recorded.</p>
          )
        }
      </Loaded>
    </section>
  );
}

interface ReplyViewProps {
  readonly turn: Turn;
  /** So that a newer turn does not take this one's place while its answer is awaited. */
  readonly onSend: () => void;
}

function Resend({ turn, onSend }: ReplyViewProps): ReactElement {
  const { models } = useSetup();
  const call = usePackCall<Resent>(turn);
  const [model, setModel] = useState((models.find(({ id }) => id !== turn.model) ?? models[0])?.id);
  // A query that runs only on request, so that an answer which was paid for outlasts a look at another turn.
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['resent', turn.packId],
    queryFn: () => call('POST', 'resend', { model }),
    enabled: false,
    gcTime: Number.POSITIVE_INFINITY,
  });
  return (
    <>
      <form
        className="spread"
        onSubmit={(event) => {
          event.preventDefault();
          onSend();
          void refetch({ cancelRefetch: false });
        }}
      >
        <select aria-label="Model" value={model} onChange={({ target }) => setModel(target.value)}>
          {models.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </select>
        <Button type="submit" variant="primary" icon={Send} isBusy={isFetching}>
          Send again
        </Button>
      </form>
      <div className="stack" aria-live="polite">
        {isFetching && <LoadingState label="Waiting for the model" />}
        {!isFetching && error && <InlineError error={error} />}
        {!isFetching && !error && data && (
          <>
            <ReplyText text={data.text} />
            <Spent {...data} />
            {data.changes.map((change) => (
              <p key={change} className="notice">
                {change}
              </p>
            ))}
          </>
        )}
      </div>
    </>
  );
}

export function ReplyView(props: ReplyViewProps): ReactElement {
  const { models } = useSetup();
  return (
    <div className="answers">
      <Recorded turn={props.turn} />
      <section className="stack" aria-label="Another model">
        <header>
          <h3>Send again to another model</h3>
          <p className="facts">The call is billed. No tool is run, and the conversation does not change.</p>
        </header>
        {models.length > 0 ? (
          <Resend {...props} />
        ) : (
          <p className="notice">
            This needs a key. Set <KeyAdvice />
          </p>
        )}
      </section>
    </div>
  );
}
