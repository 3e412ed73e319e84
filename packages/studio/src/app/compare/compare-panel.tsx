import type { RemoteConsensus } from '@tierline/client';
import type { ContextItem } from '@tierline/core';
import { useChat } from '@tierline/react';
import { RefreshCw, Scale } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSetup } from '../api/setup.ts';
import { Button } from '../ui/button.tsx';
import { useCell } from '../ui/cell.ts';
import { formatDollars } from '../ui/format.ts';
import { InlineError } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { AnswerCard, FailedCard, LiveCard } from './cards.tsx';
import { type Round, useComparison, useRoundCell } from './comparison.ts';
import { useOpenAnswers } from './open-answers.ts';
import './compare.css';

function describe({
  winner,
  method,
  agreeing,
  answers,
  tied,
  reason,
  judgeFailure,
  judgeCost,
}: RemoteConsensus): string {
  const paid = judgeCost === undefined ? '' : ` Judging cost ${formatDollars(judgeCost)}.`;
  if (method === 'judge') return `The judge chose ${winner.model}. ${reason ?? ''}${paid}`;
  const votes = tied
    ? `The vote was tied, so ${winner.model} is chosen only for being first.`
    : `${agreeing.length} of ${answers.length} answers say the same.`;
  return judgeFailure ? `${votes} The judge failed: ${judgeFailure.message}${paid}` : votes;
}

function Answers({
  question,
  round,
}: {
  readonly question: ContextItem;
  readonly round: Round | undefined;
}): ReactElement | undefined {
  const { ask, pick } = useComparison();
  const offered = useSetup().models.map(({ id }) => id);
  const { data: answers = [], isPending, error } = useOpenAnswers(question, round);
  if (!round && answers.length === 0) return undefined;

  const isLive = round !== undefined && (round.isAsking || isPending);
  const answered = answers
    .map(({ item }) => item.model ?? '')
    .sort((a, b) => offered.indexOf(a) - offered.indexOf(b));
  const models = [...new Set([...(round?.models ?? []), ...answered])];
  const askable = models.filter((model) => offered.includes(model));
  const askAgain = (wantsConsensus: boolean): void => {
    ask({ question: question.text, models: askable, isLogged: true, wantsConsensus }).catch(toastError);
  };
  const problem = round?.error ?? error;

  function cardOf(model: string): ReactElement | false {
    const failure = round?.failures.find((failed) => failed.model === model);
    const answer = answers.find(({ item }) => (item.model ?? '') === model);
    if (failure && (!answer || answer.item.id === failure.partialId))
      return <FailedCard key={model} model={model} message={failure.message} />;
    if (isLive) return <LiveCard key={model} model={model} text={round.texts[model] ?? ''} />;
    return (
      answer !== undefined && (
        <AnswerCard
          key={model}
          answer={answer}
          verdict={round?.verdict}
          onPick={() => pick(answer.item.id).catch(toastError)}
        />
      )
    );
  }

  return (
    <section
      className="compare stack"
      aria-label="Comparison"
      aria-busy={isLive}
      data-many={models.length > 2 || undefined}
    >
      <div className="compare-cards">{models.map(cardOf)}</div>
      {problem && <InlineError error={problem} />}
      {!isLive && (
        <footer className="row">
          <p className={round?.verdict ? undefined : 'muted'} role="status">
            {round?.verdict
              ? describe(round.verdict)
              : answers.length > 0
                ? 'Pick an answer to go on from it.'
                : 'No answer was kept.'}
          </p>
          {askable.length > 1 && (
            <>
              <Button icon={RefreshCw} onClick={() => askAgain(false)}>
                Ask again
              </Button>
              <Button
                icon={Scale}
                title="Asks these models again, and has a judge choose if they differ"
                onClick={() => askAgain(true)}
              >
                Ask for a consensus
              </Button>
            </>
          )}
        </footer>
      )}
    </section>
  );
}

/** The answers to the last message, side by side, until one is picked. */
export function ComparePanel(): ReactElement | undefined {
  const { messages, isRunning } = useChat();
  const round = useCell(useRoundCell());
  const question = messages.at(-1);
  if (question?.role !== 'user' || isRunning) return undefined;
  return (
    <Answers
      key={question.id}
      question={question}
      round={round?.question === question.text ? round : undefined}
    />
  );
}
