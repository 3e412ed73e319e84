import type { ContextItem } from './log/context-item.ts';
import type { Pack } from './packing/pack.ts';

export interface Fitted<Request> {
  /** Ready to send. Its messages are copies; its other fields are the host's own values. */
  readonly request: Request;
  readonly pack: Pack;
}

export interface Prepared<Request> extends Fitted<Request> {
  /** The items that this call logged. */
  readonly added: ContextItem[];
}
