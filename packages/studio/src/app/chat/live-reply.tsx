import { useChat, useConnection, useReply } from '@tierline/react';
import { LoaderCircle } from 'lucide-react';
import { type ReactElement, useDeferredValue } from 'react';
import { Markdown } from '../markdown/markdown.tsx';

/** The only part of the conversation that a token renders again. */
export function LiveReply(): ReactElement | undefined {
  const { isRunning, run } = useChat();
  const isCutOff = useConnection().state === 'lost';
  const reply = useReply();
  const deferred = useDeferredValue(reply.text);
  // The stored answer takes its place, and must never show beside it.
  const text = reply.text === '' ? '' : deferred;
  if (text === '' && (!isRunning || reply.tools.length > 0)) return undefined;
  const isPlanning = run?.status === 'running' && run.phase === 'planning';
  const activity = isPlanning ? 'Planning…' : text === '' ? 'Waiting for the model…' : 'Writing…';
  return (
    <article className="message" aria-label="The reply being written" aria-busy>
      <header className="muted">
        <LoaderCircle size={13} aria-hidden className="spin" />
        {isCutOff ? 'Waiting for the Studio…' : activity}
      </header>
      <Markdown text={text} />
    </article>
  );
}
