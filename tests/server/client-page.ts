import { createClient } from '@tierline/client';

/** Runs in the page. */
async function converse(url: string, token: string): Promise<unknown> {
  const client = createClient({ url, token, retries: 0 });
  const session = await client.createSession({ id: 'a/b', project: 'docs' });
  await client.project('docs').addFiles([{ path: 'a.md', content: new TextEncoder().encode('Zoë') }]);
  const texts = [];
  for await (const event of session.events()) {
    if (event.type === 'ready') await session.append({ role: 'user', content: 'a\0\ud800' });
    if (event.type === 'items') break;
  }
  for await (const { text, createdAt } of session.items())
    texts.push([JSON.stringify(text), createdAt instanceof Date]);
  const pieces = [];
  for await (const piece of session.export()) pieces.push(piece);
  await session.delete();
  const missing = await session.info().catch(({ code }) => code);
  const { sessions } = await client.import(new Blob(pieces));
  let said = '';
  const { runs } = await client.createSession();
  const { status } = await runs.start('Hello', {
    onFrame(frame) {
      if (frame.type === 'text') said += frame.text;
    },
  });
  return {
    run: [status, said],
    texts,
    missing,
    sessions,
    file: await client.project('docs').readFile('a.md'),
  };
}

Object.assign(globalThis, { converse });
