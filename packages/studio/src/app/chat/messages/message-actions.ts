import type { RemoteSession } from '@tierline/client';
import type { ContextItem } from '@tierline/core';
import { createContext, useContext } from 'react';

/** Shared by all rows, so that none has subscriptions of its own. */
export interface MessageActions {
  readonly session: RemoteSession;
  /** Nothing is under way that a change of branch would upset. */
  readonly isIdle: boolean;
  readonly hasModel: boolean;
  /** With one, no answer has siblings. */
  readonly branchCount: number;
  protect(item: ContextItem): void;
  explain(itemId: string): void;
  regenerate(questionId: string): void;
  switchAnswer(from: ContextItem, to: ContextItem): void;
}

export const MessageActionsContext = createContext<MessageActions | undefined>(undefined);

export const useMessageActions = (): MessageActions => useContext(MessageActionsContext) as MessageActions;
