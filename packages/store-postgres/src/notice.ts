import type { SessionRef } from '@tierline/core';

/** PostgreSQL refuses a payload of 8,000 bytes. */
const longestPayloadBytes = 7999;
const unstorable = /[\0\p{Cs}]/u;

/** What one store tells the others on its schema. */
export type Notice =
  | { readonly sender: string; readonly ref: SessionRef }
  | { readonly sender: string; readonly message: string };

/** A change that is too long to name becomes the empty payload, which is no notice. */
export function toPayload(notice: Notice): string {
  // Base64, because JSON's escapes could make a message six times as long.
  if ('message' in notice)
    return JSON.stringify([notice.sender, 'message', Buffer.from(notice.message).toString('base64')]);
  const payload = JSON.stringify([notice.sender, 'change', notice.ref.owner, notice.ref.key]);
  return Buffer.byteLength(payload) > longestPayloadBytes ? '' : payload;
}

function stringsIn(payload: string): string[] {
  try {
    const parts: unknown = JSON.parse(payload);
    return Array.isArray(parts) && parts.every((part) => typeof part === 'string') ? parts : [];
  } catch {
    return [];
  }
}

/** Undefined for all that a store would not have written: any role may notify, and so may a newer Tierline. */
export function readNotice(payload: string): Notice | undefined {
  const [sender = '', kind, first = '', key = ''] = stringsIn(payload);
  if (unstorable.test(first) || unstorable.test(key)) return undefined;
  const notice =
    kind === 'message'
      ? { sender, message: Buffer.from(first, 'base64').toString() }
      : { sender, ref: { owner: first, key } };
  return toPayload(notice) === payload ? notice : undefined;
}
