import { expect, it } from 'vitest';
import { decodeSegment, readBody } from './request-input.ts';

it("takes an upload that breaks off for the sender's failure", async () => {
  const body = new ReadableStream({ pull: (controller) => controller.error(new Error('aborted')) });
  const request = new Request('http://localhost', { method: 'POST', body, duplex: 'half' } as RequestInit);
  await expect(readBody(request, 1, 'Send less.')).rejects.toMatchObject({ code: 'aborted', status: 400 });
});

it('refuses an id that is longer than any, without quoting it', () => {
  expect(decodeSegment('%C3%A9'.repeat(512))).toBe('é'.repeat(512));
  expect(() => decodeSegment('a'.repeat(513))).toThrow(/^The path has an id of over 512 characters\./);
});
