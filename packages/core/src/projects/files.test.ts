import { anthropicMessages } from '@tierline/providers/anthropic';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, it, vi } from 'vitest';
import { createTierline } from '../tierline.ts';

async function setUp(options = {}, store = memoryStore()) {
  const tierline = createTierline({ store, ...options });
  const project = tierline.project('shop');
  const commit = vi.spyOn(store, 'commit');
  const written = (stream) =>
    commit.mock.calls.flatMap(([, { records }]) => records.filter((record) => record.stream === stream));
  const found = async (query) => (await project.search(query)).map(({ item }) => item.path);
  return { tierline, project, commit, written, found };
}

const TEXT = '# Café 😀\n\nThe walrus sleeps.\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');
const numbered = (count) =>
  Array.from({ length: count }, (_, index) => ({ path: `${index}.txt`, content: `file ${index}` }));

describe('addFiles', () => {
  it('stores the text once, and finds it by path and line', async () => {
    const { project, commit } = await setUp();
    const content = `${'const filler = 1;\n'.repeat(200)}function feedWalrus() {}\n`;
    await project.addFiles([{ path: 'zoo.ts', content }]);
    expect(await project.readFile('zoo.ts')).toBe(content);
    const [hit] = await project.search('feedWalrus');
    expect(hit!.item).toMatchObject({ path: 'zoo.ts', lines: [expect.any(Number), 201] });
    const payloads = commit.mock.calls.flatMap(([, { records }]) => records.map(({ payload }) => payload));
    expect(payloads.join().match(/const filler/g)).toHaveLength(200);
  });

  it('indexes again only what changed, and stops finding the old text', async () => {
    const { project, commit, written, found } = await setUp();
    await project.addFiles([
      { path: 'a.md', content: 'walrus' },
      { path: 'b.md', content: 'heron' },
    ]);
    commit.mockClear();
    const result = await project.addFiles([
      { path: 'a.md', content: 'badger' },
      { path: 'b.md', content: 'heron' },
      { path: 'c.md', content: '' },
    ]);
    expect(result).toEqual({ added: ['c.md'], updated: ['a.md'], unchanged: ['b.md'], skipped: [] });
    expect(written('chunk')).toHaveLength(1);
    expect([await found('walrus'), await found('badger'), await found('heron')]).toEqual([
      [],
      ['a.md'],
      ['b.md'],
    ]);
    expect(await project.readFile('c.md')).toBe('');
  });

  it('keeps a new stamp without indexing the same text again', async () => {
    let now = 1000;
    const { project, written } = await setUp({ now: () => now++ });
    await project.addFiles([{ path: 'a.md', content: 'é', stamp: 'v1' }]);
    const [before] = await project.files();
    for (const stamp of ['v2', 'v2']) await project.addFiles([{ path: 'a.md', content: 'é', stamp }]);
    expect(await project.files()).toEqual([
      { path: 'a.md', bytes: 2, chunks: 1, updatedAt: before!.updatedAt, stamp: 'v2' },
    ]);
    expect([written('chunk').length, written('file').length]).toEqual([1, 2]);
  });

  it('takes the later of two files with one path, however it is spelt', async () => {
    const { project, found } = await setUp();
    await project.addFiles([
      { path: './src//a.md', content: 'walrus' },
      { path: 'src\\a.md', content: 'badger' },
    ]);
    expect([await found('walrus'), await found('badger')]).toEqual([[], ['src/a.md']]);
    expect(await project.readFile('./src/a.md')).toBe('badger');
  });

  it('leaves one version in search when two writers add a file at once', async () => {
    const store = memoryStore();
    const writers = [await setUp({}, store), await setUp({}, store)];
    await Promise.all(
      writers.map(({ project }, index) => project.addFiles([{ path: 'a.md', content: `walrus ${index}` }])),
    );
    expect(await writers[0]!.found('walrus')).toEqual(['a.md']);
  });

  it.each([
    ['a byte order mark', Buffer.from(`\uFEFF${TEXT}`)],
    ['a byte order mark in a string', `\uFEFF${TEXT}`],
    ['CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['CR', TEXT.replaceAll('\n', '\r')],
    ['UTF-16LE', utf16(`\uFEFF${TEXT}`)],
    ['UTF-16BE', utf16(`\uFEFF${TEXT}`).swap16()],
    ['unmarked UTF-16LE', utf16(TEXT)],
    ['unmarked UTF-16BE', utf16(TEXT).swap16()],
  ])('reads a file with %s like a clean one', async (_name, content) => {
    const { project } = await setUp();
    await project.addFiles([{ path: 'a.md', content }]);
    expect(await project.readFile('a.md')).toBe(TEXT);
  });

  it('names what it skips, and adds the rest', async () => {
    const { project } = await setUp();
    const contents = {
      png: Buffer.from('89504e470d0a1a0a0000000d', 'hex'),
      nul: 'a\0b',
      latin: Buffer.from('café au lait', 'latin1'),
      wide: 'é'.repeat(51),
      long: new Uint8Array(101),
      fits: 'a'.repeat(100),
    };
    const files = Object.entries(contents).map(([path, content]) => ({ path, content }));
    const { added, skipped } = await project.addFiles(files, { maxFileBytes: 100 });
    expect(added).toEqual(['fits']);
    expect(skipped.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
      'png binary',
      'nul binary',
      'latin encoding',
      'wide too-large',
      'long too-large',
    ]);
  });

  it('never takes a file above limits.itemBytes', async () => {
    const { project } = await setUp({ limits: { itemBytes: 10 } });
    const { skipped } = await project.addFiles([{ path: 'a', content: 'a'.repeat(11) }], {
      maxFileBytes: 99,
    });
    expect(skipped).toEqual([{ path: 'a', reason: 'too-large', message: 'it is larger than 10 bytes' }]);
  });

  it('commits large files before it asks for more', async () => {
    const { project, written } = await setUp();
    const committed: number[] = [];
    async function* files() {
      for (const path of ['a', 'b', 'c']) {
        yield { path, content: `${'-'.repeat(99)}\n`.repeat(3000) };
        committed.push(written('file').length);
      }
    }
    await project.addFiles(files());
    expect(committed).toEqual([0, 2, 2]);
  });

  it('reports progress, stops when aborted, and goes on from there', async () => {
    const { project } = await setUp();
    const controller = new AbortController();
    const stopped = project.addFiles(numbered(450), {
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    await expect(stopped).rejects.toMatchObject({ code: 'aborted', facts: { done: 200 } });
    const onProgress = vi.fn();
    const { added, unchanged } = await project.addFiles(numbered(450), { onProgress });
    expect([unchanged.length, added.length]).toEqual([200, 250]);
    expect(onProgress.mock.calls.map(([{ done }]) => done)).toEqual([200, 400, 450]);
  });

  it.each([
    ['src', {}, 'files'],
    [{ path: 'a', content: '' }, {}, 'files'],
    [[null], {}, 'files.0'],
    [[{ path: 'a' }], {}, 'files.0.content'],
    [[{ path: 'a', content: new Uint16Array(1) }], {}, 'files.0.content'],
    [[{ path: './', content: '' }], {}, 'files.0.path'],
    [[{ path: 'a/../b', content: '' }], {}, 'files.0.path'],
    [[{ path: 'a\nb', content: '' }], {}, 'files.0.path'],
    [[], { maxFileBytes: 0 }, 'maxFileBytes'],
    [[], { progress: true }, 'progress'],
  ])('refuses %j with %j', async (files: any, options: any, path) => {
    const { project } = await setUp();
    await expect(project.addFiles(files, options)).rejects.toMatchObject({
      code: 'invalid_option',
      facts: { path },
    });
  });
});

describe('removeFiles', () => {
  it('takes files out of the list, of reading and of search, until they are added again', async () => {
    const { project, found } = await setUp();
    const walrus = { path: 'z.md', content: 'walrus' };
    await project.addFiles([walrus, ...numbered(250)]);
    expect(await project.removeFiles('./z.md')).toEqual(['z.md']);
    const paths = numbered(250)
      .slice(2)
      .map(({ path }) => path);
    expect(await project.removeFiles(['z.md', ...paths, '2.txt'])).toEqual(paths);
    expect((await project.files()).map(({ path }) => path)).toEqual(['0.txt', '1.txt']);
    expect(await found('walrus')).toEqual([]);
    await expect(project.readFile('z.md')).rejects.toMatchObject({ code: 'not_found' });
    expect((await project.addFiles([walrus])).added).toEqual(['z.md']);
    expect(await found('walrus')).toEqual(['z.md']);
  });

  it('leaves an old pack its text, as replacing the file does', async () => {
    const store = memoryStore();
    const { tierline, project } = await setUp({}, store);
    await project.addFiles([{ path: 'zoo.ts', content: 'function feedWalrus() { return herring; }' }]);
    const session = await tierline.session('chat', { project: 'shop', budget: 8000 });
    const messages = [{ role: 'user' as const, content: 'What does feedWalrus do?' }];
    const { request, pack } = await session.prepare(anthropicMessages, {
      model: 'claude-sonnet-4-5',
      max_tokens: 100,
      messages,
    });
    expect(JSON.stringify(request)).toContain('herring');
    await project.addFiles([{ path: 'zoo.ts', content: 'function feedWalrus() { return clams; }' }]);
    await project.removeFiles('zoo.ts');
    expect(await createTierline({ store }).replay(pack.id)).toEqual(request);
  });

  it('refuses what is not a path, as readFile does', async () => {
    const { project } = await setUp();
    await expect(project.removeFiles([1] as any)).rejects.toMatchObject({ code: 'invalid_option' });
    await expect(project.readFile(undefined as any)).rejects.toMatchObject({ code: 'invalid_option' });
  });
});
