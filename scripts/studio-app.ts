import { copyFile, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Metafile } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const ENTRY = 'packages/studio/src/app/main.tsx';
const PAGE = join(root, 'packages/studio/src/page');

/** The tags that load the entry's script and styles, whose names hold a hash. */
function tagsOf({ outputs }: Metafile): string {
  const [script, { cssBundle } = {}] =
    Object.entries(outputs).find(([, { entryPoint }]) => entryPoint === ENTRY) ?? [];
  const styles = cssBundle ? `<link rel="stylesheet" href="/assets/${basename(cssBundle)}" />` : '';
  return `${styles}<script type="module" src="/assets/${basename(script as string)}"></script>`;
}

async function licenceOf(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice|copying)(\b|_)/i.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  return [`${name} ${version} (${license})`, ...texts.map((text) => text.trim())].join('\n\n');
}

/** Those of every package that has a file in the build. */
async function licencesOf({ outputs }: Metafile): Promise<string> {
  const inputs = Object.values(outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const licences = await Promise.all([...folders].map((folder) => licenceOf(resolve(root, folder))));
  return `${['The Studio includes these packages.', ...licences.sort()].join(`\n\n${'-'.repeat(80)}\n`)}\n`;
}

/** Bundles the Studio's app into static files, which replace `folder`. */
export async function buildStudioApp(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [ENTRY],
    // Its paths lead to the other packages' sources, so they need no build.
    tsconfig: 'tsconfig.json',
    outdir: resolve(folder, 'assets'),
    publicPath: '/assets',
    entryNames: '[name]-[hash]',
    loader: { '.woff2': 'file', '.woff': 'file', '.svg': 'file' },
    define: { 'process.env.NODE_ENV': '"production"' },
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    legalComments: 'none',
    metafile: true,
    logLevel: 'error',
  });
  const page = await readFile(join(PAGE, 'index.html'), 'utf8');
  await writeFile(join(folder, 'index.html'), page.replace('<!-- assets -->', tagsOf(metafile)));
  await copyFile(join(PAGE, 'favicon.svg'), join(folder, 'favicon.svg'));
  // pnpm packs the repository's LICENSE only into a package that has no file with a name like it.
  await writeFile(join(folder, 'third-party.txt'), await licencesOf(metafile));
}
