import type { RemoteConsensus } from '@tierline/client';
import { LoaderCircle } from 'lucide-react';
import { memo, type ReactElement, type ReactNode } from 'react';
import { Marks, speakerOf } from '../chat/messages/message.tsx';
import { MessageBody } from '../chat/messages/message-body.tsx';
import { Markdown } from '../markdown/markdown.tsx';
import { Button } from '../ui/button.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { formatDollars, formatDuration, plural } from '../ui/format.ts';
import type { OpenAnswer } from './open-answers.ts';

interface CardProps {
  readonly model: string;
  readonly marks: ReactNode;
  readonly isWinner?: boolean;
  readonly children: ReactNode;
}

function Card({ model, marks, isWinner, children }: CardProps): ReactElement {
  return (
    <article className="card compare-card" aria-label={model} data-winner={isWinner || undefined}>
      <header className="row">
        <strong className="truncate">{model}</strong>
        {marks}
      </header>
      {children}
    </article>
  );
}

export const LiveCard = memo(function LiveCard({
  model,
  text,
}: {
  readonly model: string;
  readonly text: string;
}): ReactElement {
  return (
    <Card model={model} marks={<LoaderCircle size={13} aria-hidden className="spin muted" />}>
      {text === '' ? <p className="muted">Waiting for the model…</p> : <Markdown text={text} />}
    </Card>
  );
});

export function FailedCard({
  model,
  message,
}: {
  readonly model: string;
  readonly message: string;
}): ReactElement {
  return (
    <Card
      model={model}
      marks={
        <span className="badge" data-tone="red">
          Failed
        </span>
      }
    >
      <p className="muted">{message}</p>
    </Card>
  );
}

interface AnswerCardProps {
  readonly answer: OpenAnswer;
  readonly verdict: RemoteConsensus | undefined;
  readonly onPick: () => void;
}

export function AnswerCard({
  answer: { item, cost, durationMs },
  verdict,
  onPick,
}: AnswerCardProps): ReactElement {
  const isWinner = verdict?.winner.item.id === item.id;
  const figures = [
    cost === undefined ? 'Cost unknown' : formatDollars(cost),
    durationMs !== undefined && formatDuration(durationMs),
    item.usage && plural(item.usage.outputTokens, 'token').replace(' ', '\u00a0'),
  ];
  const marks = (
    <>
      <Marks item={item} />
      {verdict?.agreeing.includes(item.id) && (
        <span className="badge" data-tone="accent">
          {isWinner ? 'Chosen' : 'Agrees'}
        </span>
      )}
    </>
  );
  return (
    <Card model={speakerOf(item)} marks={marks} isWinner={isWinner}>
      <MessageBody item={item} />
      <footer className="row">
        <small>{figures.filter(Boolean).join(' · ')}</small>
        <CopyButton text={item.text} label="Copy answer" />
        <Button variant={isWinner ? 'primary' : 'plain'} onClick={onPick}>
          Pick
        </Button>
      </footer>
    </Card>
  );
}
