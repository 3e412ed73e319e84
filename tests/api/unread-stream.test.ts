import { openaiChat } from '@tierline/providers/openai';
import { describe, expect, it, vi } from 'vitest';
import { body, collect, open, user } from './chat.ts';
import { says } from './scripted-model.ts';

function vendorStream() {
  const events = says('Here').values();
  const iterator = {
    next: vi.fn(async () => events.next()),
    return: vi.fn(async () => ({ done: true, value: undefined })),
  };
  return { ...iterator, [Symbol.asyncIterator]: () => iterator };
}

describe.each([
  ['return', (stream) => stream.return()],
  ['throw', (stream) => expect(stream.throw(new Error('Gone'))).rejects.toThrow('Gone')],
])('a stream that is ended by %s before its first read', (_, end) => {
  it("closes the vendor's after send, and records and charges what had arrived", async () => {
    const { session, texts } = await open();
    const vendor = vendorStream();
    await end(await session.send(openaiChat, body([user('Hi')]), () => vendor));
    expect(vendor.return).toHaveBeenCalledOnce();
    expect(vendor.next).toHaveBeenCalledOnce();
    expect(await texts()).toEqual(['Hi', 'Here']);
    expect(await collect(session.charges())).toHaveLength(1);
  });

  it("closes the vendor's after recordStream, without waiting for an event", async () => {
    const { session, texts } = await open();
    const vendor = vendorStream();
    await session.prepare(openaiChat, body([user('Hi')]));
    await end(session.recordStream(openaiChat, vendor));
    expect(vendor.return).toHaveBeenCalledOnce();
    expect(vendor.next).not.toHaveBeenCalled();
    expect(await texts()).toEqual(['Hi']);
  });
});
