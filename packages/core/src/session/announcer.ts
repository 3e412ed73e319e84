import { EventEmitter } from 'eventemitter3';
import { describeCause, TierlineError } from '../errors.ts';
import type { Announcement, SessionIdentity, TierlineEvents } from '../events.ts';
import type { Logger } from '../ports/logger.ts';

type LogLine = [level: keyof Logger, message: string, fields: Record<string, unknown>];

/** The words of a model's error, or of the host's own, may quote the conversation. A store's do not. */
function errorLine({ code, message, fix, cause }: TierlineError): LogLine {
  if (cause === undefined || code.startsWith('store_')) return ['error', message, { code }];
  const { name, code: causeCode, status } = Object(cause);
  return ['error', `${code}. ${fix}`, { code, cause: { name, code: causeCode, status } }];
}

/** Figures and ids only: no message content reaches a log. */
function logLine([name, details]: Announcement): LogLine {
  switch (name) {
    case 'items':
      return ['debug', 'items logged', { count: details.items.length }];
    case 'changes':
      return ['debug', 'tiers or pins changed', { count: details.changes.length }];
    case 'pack': {
      const { id, tokens, budget, model, prefixBreak } = details.pack;
      return ['debug', 'request prepared', { packId: id, tokens, budget, model, prefixBreak }];
    }
    case 'charge': {
      const { model, purpose, packId, usage, cost } = details.charge;
      return ['debug', 'model call charged', { model, purpose, packId, ...usage, cost }];
    }
    case 'compaction': {
      if (details.phase !== 'done') return ['debug', `compaction ${details.phase}`, {}];
      const { id, trigger, method, tokensBefore, tokensAfter, durationMs } = details.compaction;
      return [
        'info',
        'compaction done',
        { compactionId: id, trigger, method, tokensBefore, tokensAfter, durationMs },
      ];
    }
    case 'branch':
      return ['info', 'branch changed', { ...details }];
    case 'checkpoint':
      return [
        'debug',
        'checkpoint made',
        { checkpointId: details.checkpoint.id, reason: details.checkpoint.reason },
      ];
    case 'flash_save_completed': {
      const { checkpoint, tokensBefore, tokensAfter } = details;
      return ['info', 'flash save completed', { checkpointId: checkpoint.id, tokensBefore, tokensAfter }];
    }
    case 'restored':
      return ['info', 'checkpoint restored', { checkpointId: details.checkpoint.id }];
    case 'erased':
      return ['info', 'items erased', { ...details }];
    case 'updated_elsewhere':
      return ['debug', 'updated elsewhere', { ...details }];
    case 'warning':
      return ['warn', details.message, { code: details.code }];
    case 'error':
      return errorLine(details.error);
  }
}

/** Tells listeners and the logger what happened. Neither can make a call fail. */
export class Announcer {
  private readonly emitter = new EventEmitter();

  constructor(private readonly logger: Logger | undefined) {}

  on<Name extends keyof TierlineEvents>(
    name: Name,
    listener: (event: TierlineEvents[Name]) => unknown,
  ): () => void {
    const guarded = (event: TierlineEvents[Name]): void => this.guard(name, event, () => listener(event));
    this.emitter.on(name, guarded);
    return (): void => {
      this.emitter.off(name, guarded);
    };
  }

  /** Calls a listener, and reports what it throws. */
  guard(name: string, session: SessionIdentity, call: () => unknown): void {
    new Promise((resolve) => resolve(call())).catch((cause: unknown) => {
      const error = new TierlineError(
        'listener_failed',
        `A listener for "${name}" threw: ${describeCause(cause)}.`,
        {
          fix: 'Handle the error in the listener.',
          cause,
        },
      );
      if (name === 'error') this.log(session, ['error', { error }], false);
      else this.error(session, error);
    });
  }

  isHeard(name: keyof TierlineEvents): boolean {
    return this.emitter.listenerCount(name) > 0;
  }

  emit({ sessionId, agent, owner }: SessionIdentity, announcement: Announcement): void {
    const session = { sessionId, agent, owner };
    const [name] = announcement;
    const isHeard = this.isHeard(name);
    if (isHeard) this.emitter.emit(name, { ...session, ...announcement[1] });
    if (this.logger || name === 'warning' || name === 'error') this.log(session, announcement, isHeard);
  }

  error(session: SessionIdentity, cause: unknown): void {
    const error = TierlineError.is(cause)
      ? cause
      : new TierlineError('background_failed', `Background work failed: ${describeCause(cause)}.`, {
          fix: 'See its cause.',
          cause,
        });
    this.emit(session, ['error', { error }]);
  }

  private log(
    { sessionId, agent, owner }: SessionIdentity,
    announcement: Announcement,
    isHeard: boolean,
  ): void {
    const [level, message, fields] = logLine(announcement);
    try {
      this.logger?.[level]({ sessionId, agent, owner, ...fields }, message);
    } catch (cause) {
      console.error('Tierline: the logger threw.', cause);
    }
    // Trouble that nobody listens for must still be seen.
    if (!this.logger && !isHeard && (level === 'warn' || level === 'error'))
      console[level](`Tierline: ${announcement[0] === 'error' ? announcement[1].error.message : message}`);
  }
}
