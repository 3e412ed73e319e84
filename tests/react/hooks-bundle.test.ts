import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as everything from '@tierline/react';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

async function bundle(contents: string) {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: root },
    absWorkingDir: root,
    tsconfig: 'tsconfig.json',
    external: ['react'],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
    metafile: true,
  });
  const { inputs } = Object.values(metafile.outputs)[0]!;
  const files = Object.keys(inputs).filter((file) => inputs[file]!.bytesInOutput > 0);
  return { bytes: gzipSync(outputFiles[0]!.contents).length, files };
}

it('bundles every hook, the provider and both sources in under 10 kB gzipped', async () => {
  const names = Object.keys(everything).filter((name) => /^use|Source$|Provider$/.test(name));
  expect(names).toContain('useChat');
  const { bytes, files } = await bundle(`export { ${names} } from '@tierline/react';`);
  expect(bytes).toBeLessThan(10_000);
  expect(files.filter((file) => !/^packages\/react\/src\/(hooks|sources|stores|errors)/.test(file))).toEqual(
    [],
  );
});

it('gives an app on a server no engine and no tokenizer, whatever components it uses', async () => {
  const names = Object.keys(everything).filter((name) => name !== 'localSource');
  const { files } = await bundle(
    `export { ${names} } from '@tierline/react'; export * from '@tierline/client';`,
  );
  expect(files).toContain('packages/client/src/live.ts');
  expect(
    files.filter(
      (file) => !/^packages\/(react|client)\/|eventsource-parser/.test(file) || file.includes('local-'),
    ),
  ).toEqual([]);
});
