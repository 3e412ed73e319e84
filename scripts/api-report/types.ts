import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { declarationOf, emitDeclarations } from '../declarations.ts';
import { type EntryPoint, entryPoints, umbrellaEntryPoints } from '../entry-points.ts';
import { root } from '../process.js';

const reportName = ({ specifier }: EntryPoint): string =>
  `${specifier.replace('@tierline/', '').replaceAll('/', '-')}.api.md`;

function configure(entry: EntryPoint, folder: string, installed: string): ExtractorConfig {
  const paths = entryPoints.map(({ specifier, source }) => [
    specifier,
    [join(installed, declarationOf(source))],
  ]);
  const main = join(folder, declarationOf(entry.source));
  const manifest = join(folder, 'packages', entry.folder, 'package.json');
  writeFileSync(manifest, JSON.stringify({ name: `@tierline/${entry.folder}` }));
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: manifest,
    configObject: {
      projectFolder: dirname(manifest),
      mainEntryPointFilePath: main,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          files: [main],
          compilerOptions: {
            strict: true,
            target: 'ES2022',
            lib: ['ES2023', 'DOM'],
            module: 'ESNext',
            moduleResolution: 'Bundler',
            skipLibCheck: true,
            types: [],
            paths: Object.fromEntries(paths),
          },
        },
      },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: reportName(entry),
        reportFolder: folder,
        reportTempFolder: join(folder, 'temp'),
      },
      messages: { extractorMessageReporting: { default: { logLevel: ExtractorLogLevel.None } } },
    },
  });
}

/** Drops the extractor's heading and its notes on release tags, and gives each code of a long union a line. */
function tidy(report: string, { specifier }: EntryPoint): string {
  const code = report
    .slice(report.indexOf('```ts') + '```ts'.length, report.lastIndexOf('```'))
    .replace(/^ *\/\/ (@public|\(undocumented|\(No @package).*\n/gm, '')
    // Which of the two it writes follows the sources' imports, and means nothing to a user.
    .replace(/^import type /gm, 'import ')
    .replace(/(?<== ?)(?: [\w'-]+ \|){6,} [\w'-]+(?=;)/g, (union) =>
      ` |${union}`.replaceAll(' |', '\n    |'),
    );
  return `# \`${specifier}\`\n\n\`\`\`ts\n${code.trim()}\n\`\`\`\n`;
}

/** Each public entry point's declarations, with the unexported types that they reach, by the report's name. */
export function typeReports(): Map<string, string> {
  // Inside the checkout, so that the declarations find their third-party types.
  mkdirSync(join(root, '.turbo'), { recursive: true });
  const folder = mkdtempSync(join(root, '.turbo', 'api-'));
  try {
    emitDeclarations(root, folder, { removeComments: true });
    // The extractor leaves as an import only what comes from a `node_modules`.
    const installed = join(folder, 'node_modules', 'siblings');
    cpSync(join(folder, 'packages'), join(installed, 'packages'), { recursive: true });
    const promised = entryPoints.filter(({ source }) =>
      umbrellaEntryPoints.some((entry) => entry.source === source),
    );
    const jobs = promised.map((entry) => ({ entry, config: configure(entry, folder, installed) }));
    const additionalEntryPoints = jobs.map(({ config }) => config.mainEntryPointFilePath);
    let compilerState: CompilerState | undefined;
    return new Map(
      jobs.map(({ entry, config }) => {
        compilerState ??= CompilerState.create(config, { additionalEntryPoints });
        const { succeeded } = Extractor.invoke(config, {
          compilerState,
          localBuild: true,
          messageCallback(message) {
            message.handled = message.logLevel !== ExtractorLogLevel.Error;
          },
        });
        if (!succeeded) throw new Error(`API Extractor failed on ${entry.specifier}.`);
        return [reportName(entry), tidy(readFileSync(join(folder, reportName(entry)), 'utf8'), entry)];
      }),
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
