import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { describe, expect, it } from 'vitest';
import { manifests } from '../../scripts/manifests.ts';
import { useTarballs } from './tarballs.ts';

const tarballOf = useTarballs();

describe.each(manifests().map(({ actual }) => actual as any))('the tarball of $name', (manifest) => {
  const bytes = () => new Uint8Array(readFileSync(tarballOf(manifest.name)));
  const tar = (flags: string, ...files: string[]) =>
    execFileSync('tar', [flags, tarballOf(manifest.name), ...files], { encoding: 'utf8' });

  it('has its licence and README, and no sources or tests', () => {
    const files = tar('-tzf').trim().replaceAll('package/', '').split('\n');
    expect(files).toEqual(expect.arrayContaining(['LICENSE', 'README.md']));
    expect(files.filter((file) => /\.test\.|fixture|(?<!\.d)\.tsx?$|\.map$/.test(file))).toEqual([]);
  });

  it('has the manifest that npm needs to publish and show it', () => {
    const text = tar('-xzOf', 'package/package.json');
    expect(text).not.toContain('workspace:');
    expect(JSON.parse(text)).toMatchObject({
      description: expect.stringMatching(/\w\.$/),
      keywords: expect.arrayContaining(['tierline']),
      license: 'MIT',
      engines: { node: '>=20.19' },
      // A scoped package is private otherwise.
      ...(manifest.name.startsWith('@') && { publishConfig: { access: 'public' } }),
    });
  });

  it('passes publint', async () => {
    const { messages, pkg } = await publint({ pack: { tarball: bytes().buffer }, level: 'warning' });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  // The command has no modules.
  if (!manifest.exports) return;

  it('passes attw', async () => {
    const result = await checkPackage(createPackageFromTarballData(bytes()), {
      excludeEntrypoints: [/\.css$/],
    });
    expect(result).toMatchObject({ types: { kind: 'included' }, problems: [] });
  });
});
