import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { createTierline } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { addPath } from './index.ts';

// Permissions do not bind root, so refusals are injected.
vi.mock('node:fs/promises', { spy: true });
const actual = await vi.importActual<typeof import('node:fs/promises')>('node:fs/promises');

afterEach(() => {
  vi.restoreAllMocks();
  vi.resetAllMocks();
});

function folderWith(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'tierline-files-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries<any>(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

async function setUp(files) {
  const root = folderWith(files);
  vi.spyOn(process, 'cwd').mockReturnValue(root);
  const project = await createTierline({ store: memoryStore() }).project('shop');
  const add = (name = '', options = {}) => addPath(project, join(root, name), options);
  const paths = async () => (await project.files()).map(({ path }) => path);
  return { root, project, add, paths };
}

const named = (...names) => Object.fromEntries(names.map((name) => [name, 'text']));
const reasons = ({ skipped }) => Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]));
const filesRead = () => vi.mocked(readFile).mock.calls.map(([path]) => basename(String(path)));

describe('paths', () => {
  it('are from the working directory, so a folder, its parent and its file agree', async () => {
    const { add } = await setUp(named('src/a.ts'));
    expect((await add('src')).added).toEqual(['src/a.ts']);
    expect((await add()).unchanged).toEqual(['src/a.ts']);
    expect((await add('src/a.ts')).unchanged).toEqual(['src/a.ts']);
  });

  it('start at the name of a folder elsewhere, or where `as` says', async () => {
    const { project, paths } = await setUp({});
    const docs = join(folderWith(named('docs/a.md')), 'docs');
    for (const as of [undefined, '', './manual/']) await addPath(project, docs, { as });
    expect(await paths()).toEqual(['a.md', 'docs/a.md', 'manual/a.md']);
  });
});

describe('.gitignore', () => {
  it('leaves out just what git does', async () => {
    const { root, add, paths } = await setUp({
      '.gitignore':
        '\uFEFF*.log\r\n!keep.log\r\nbuild/\r\n/top.txt\r\ndocs/**/draft*\r\n\\#notes\r\nonly/*\r\n!only/this\r\n',
      'app/.gitignore': '!build/\n!debug.log\n/local.txt\n',
      'app/[id]/.gitignore': '*\n!*/\n!*.ts\n',
      ...named(
        'a.log',
        'A.LOG',
        'keep.log',
        'top.txt',
        'local.txt',
        '#notes',
        '...',
        'build/keep.log',
        'lib/build',
      ),
      ...named(
        'app/top.txt',
        'app/local.txt',
        'app/debug.log',
        'app/build/a.js',
        'app/build/a.log',
        'app/build/b/c.js',
      ),
      ...named(
        'app/[id]/a.md',
        'app/[id]/b/page.ts',
        'docs/a/b/draft1',
        'docs/final',
        'only/this/a',
        'only/that/a',
        'mine',
      ),
    });
    const git = (...args) =>
      execFileSync('git', args, { cwd: root, encoding: 'utf8', env: { PATH: process.env.PATH } });
    git('init', '--quiet', '--initial-branch=main');
    mkdirSync(join(root, '.git/info'), { recursive: true });
    writeFileSync(join(root, '.git/info/exclude'), 'mine');
    expect((await add()).skipped).toEqual([]);
    expect(await paths()).toContain('app/build/b/c.js');
    expect(await paths()).toEqual(
      git('ls-files', '--others', '--exclude-standard').trim().split('\n').sort(),
    );
  });

  it('of the repository applies to a folder in it, unless that folder is itself ignored', async () => {
    const { add } = await setUp({
      '.gitignore': '*.log\nvendor',
      ...named('.git/HEAD', 'src/a.log', 'src/a.ts', 'vendor/b.log'),
    });
    expect((await add('src')).added).toEqual(['src/a.ts']);
    expect((await add('vendor')).added).toEqual(['vendor/b.log']);
  });

  it('may be in UTF-16, and yields to the ignore option', async () => {
    const { add } = await setUp({
      '.gitignore': Buffer.from('\uFEFF*.log\r\n', 'utf16le'),
      ...named('a.log', 'b.log', 'c.ts'),
    });
    expect((await add('', { ignore: ['.*', '!b.log'] })).added).toEqual(['b.log', 'c.ts']);
  });
});

describe('what is skipped', () => {
  it('includes secrets, even when asked for by name', async () => {
    const secrets = ['.env', 'app/.env.local', 'prod.env', 'tls.pem', 'tls.KEY', 'id_ed25519', '.npmrc'];
    secrets.push('prod.tfvars', 'secrets.yaml');
    const folders = ['.ssh', '.kube', '.docker', '.AWS'];
    const key = `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}\n`;
    const { root, add, paths } = await setUp({
      ...named(
        ...secrets,
        ...folders.map((folder) => `${folder}/config`),
        '.git/config',
        'env.ts',
        'key.ts',
        'id_rsa.pub',
      ),
      'account.json': JSON.stringify({ private_key: key }),
      'deploy.txt': Buffer.from(`\uFEFF${key}`, 'utf16le'),
      'parse.ts': "const header = '-----BEGIN PRIVATE KEY-----';",
    });
    const expected = [...secrets, ...folders, 'account.json', 'deploy.txt'].map((name) => [name, 'secret']);
    expect(reasons(await add())).toEqual(Object.fromEntries(expected));
    symlinkSync('.env', join(root, 'notes.txt'));
    for (const name of ['.env', '.git', '.git/config', 'notes.txt'])
      expect(reasons(await add(name))).toEqual({ [name]: 'secret' });
    expect(await paths()).toEqual(['env.ts', 'id_rsa.pub', 'key.ts', 'parse.ts']);
  });

  it('includes every link', async () => {
    const { root, add } = await setUp(named('a.md'));
    const outside = folderWith(named('b.md'));
    const links = {
      broken: 'none',
      file: join(outside, 'b.md'),
      folder: outside,
      inside: 'a.md',
      loop: 'loop',
      up: '.',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    const { added, skipped } = await add();
    expect(added).toEqual(['a.md']);
    expect(skipped.map(({ path, message }) => `${path}: ${message}`)).toEqual([
      'broken: it is a broken link',
      'file: it links outside the folder',
      'folder: it links outside the folder',
      'inside: it links to a.md',
      'loop: its links form a loop',
      'up: it links to .',
    ]);
  });

  it('is named with its reason, and is not opened when that can be helped', async () => {
    const { root, add } = await setUp({
      ...named('a.md', 'a.png', 'line\nbreak', 'store', 'store-wal'),
      blob: 'a\0b',
      huge: 'x'.repeat(101),
    });
    execFileSync('mkfifo', [join(root, 'pipe')]);
    const result = await add('', { maxFileBytes: 100 });
    expect(result.added).toEqual(['a.md']);
    expect(reasons(result)).toEqual({
      'a.png': 'binary',
      blob: 'binary',
      huge: 'too-large',
      'line\nbreak': 'bad-name',
      pipe: 'unreadable',
      store: 'binary',
      'store-wal': 'binary',
    });
    expect(filesRead()).toEqual(['a.md', 'blob']);
  });

  it('keeps its last version when it is only unreadable', async () => {
    const { root, add, paths } = await setUp(named('a.md', 'locked.md', 'shut/b.md'));
    await add();
    writeFileSync(join(root, 'locked.md'), 'new text');
    const denying = (call, name) => (path, options) =>
      path.endsWith(name)
        ? Promise.reject(Object.assign(new Error(), { code: 'EACCES' }))
        : call(path, options);
    vi.mocked(readFile).mockImplementation(denying(actual.readFile, 'locked.md'));
    vi.mocked(readdir).mockImplementation(denying(actual.readdir, 'shut'));
    expect(reasons(await add())).toEqual({ 'locked.md': 'unreadable', shut: 'unreadable' });
    expect(await paths()).toEqual(['a.md', 'locked.md', 'shut/b.md']);
    await expect(add('shut')).rejects.toMatchObject({ code: 'unreadable_file' });
  });
});

describe('adding again', () => {
  it('reads only what was touched, even when its size and date are as before', async () => {
    const { root, project, add } = await setUp(named('edited', 'same', 'touched'));
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
    utimesSync(join(root, 'edited'), 1000, 1000);
    await add();
    // Lets the file system's clock move on.
    await new Promise((resolve) => setTimeout(resolve, 25));
    writeFileSync(join(root, 'edited'), 'next');
    for (const name of ['edited', 'touched']) utimesSync(join(root, name), 1000, 1000);
    vi.mocked(readFile).mockClear();
    expect(await add()).toMatchObject({ updated: ['edited'], unchanged: ['same', 'touched'] });
    await add();
    expect(filesRead()).toEqual(['edited', 'touched']);
    expect(await project.readFile('edited')).toBe('next');
  });

  it('does not trust the times of a file that had only just been written', async () => {
    const { root, add } = await setUp(named('a.md'));
    vi.spyOn(Date, 'now').mockReturnValue(Math.floor((await actual.stat(join(root, 'a.md'))).ctimeMs));
    await add();
    await add();
    expect(filesRead()).toEqual(['a.md', 'a.md']);
  });

  it('removes what is gone, ignored or no longer text', async () => {
    const { root, add, paths } = await setUp(named('kept', 'src/gone', 'out/a', 'now-binary'));
    await add('src');
    await add('', { ignore: ['none'] });
    rmSync(join(root, 'src'), { recursive: true });
    writeFileSync(join(root, 'now-binary'), '\0\0');
    expect((await add('', { ignore: ['out'] })).removed).toEqual(['now-binary', 'out/a', 'src/gone']);
    expect(await paths()).toEqual(['kept']);
  });

  it('leaves what came from elsewhere, and what is ignored but was asked for by name', async () => {
    const { project, add, paths } = await setUp({
      '.gitignore': 'vendor\n*.log',
      ...named('vendor/lib/a', 'a.log', 'src/a', 'src2/a'),
    });
    await project.addFiles([{ path: 'src/note', content: '' }]);
    await addPath(project, folderWith(named('other')), { as: 'src' });
    for (const name of ['vendor', 'a.log', 'src2', 'src', '']) expect((await add(name)).removed).toEqual([]);
    expect(await paths()).toEqual([
      '.gitignore',
      'a.log',
      'src/a',
      'src/note',
      'src/other',
      'src2/a',
      'vendor/lib/a',
    ]);
  });

  it('takes two copies of one source for the same folder', async () => {
    const { project } = await setUp({});
    const options = { as: 'lib', source: 'upstream' };
    await addPath(project, folderWith(named('a', 'b')), options);
    expect(await addPath(project, folderWith(named('a')), options)).toMatchObject({
      unchanged: ['lib/a'],
      removed: ['lib/b'],
    });
  });
});

describe('a call', () => {
  it('reports progress from none to all, and can be aborted', async () => {
    const { add, paths } = await setUp(named(...Array(250).keys()));
    const controller = new AbortController();
    const stopped = add('', { signal: controller.signal, onProgress: () => controller.abort() });
    await expect(stopped).rejects.toMatchObject({ code: 'aborted' });
    expect(await paths()).toEqual([]);
    const seen: string[] = [];
    await add('', { onProgress: ({ done, total }) => seen.push(`${done}/${total}`) });
    expect(seen).toEqual(['0/250', '200/250', '250/250']);
  });

  it.each([
    ['none', {}, 'unreadable_file'],
    ['a.md', { as: '' }, 'invalid_option'],
    ['', { as: '../up' }, 'invalid_option'],
    ['', { ignore: '*.md' }, 'invalid_option'],
    ['', { exclude: [] }, 'invalid_option'],
    ['\0', {}, 'invalid_option'],
  ])('with %j and %j throws %s', async (name, options, code) => {
    const { add } = await setUp(named('a.md'));
    await expect(add(name, options)).rejects.toMatchObject({ code });
  });
});
