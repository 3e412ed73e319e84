import { join } from 'node:path';
import ts from 'typescript';
import { entryPoints, umbrellaEntryPoints } from '../../scripts/entry-points.ts';
import { root } from './pages.ts';

const folder = join(root, 'tests', 'docs').replaceAll('\\', '/');
const ambient = `${folder}/ambient.ts`;

function compilerOptions(): ts.CompilerOptions {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile);
  const lib = ['ES2023', 'DOM', 'DOM.Iterable', 'DOM.AsyncIterable'];
  return {
    ...ts.convertCompilerOptionsFromJson({ ...config.compilerOptions, lib }, root).options,
    noUnusedLocals: false,
    noUnusedParameters: false,
    moduleDetection: ts.ModuleDetectionKind.Force,
    paths: Object.fromEntries(
      [...entryPoints, ...umbrellaEntryPoints].map(({ specifier, source }) => [
        specifier,
        [join(root, source)],
      ]),
    ),
  };
}

export interface Sample {
  readonly code: string;
  readonly isJsx?: boolean;
}

/** Compiles each sample as a module of one program, and gives the function that lists a sample's errors. */
export function compileSamples(samples: readonly Sample[]): (sample: Sample) => string[] {
  const fileOf = ({ code, isJsx }: Sample): string =>
    `${folder}/sample-${samples.findIndex((sample) => sample.code === code)}.${isJsx ? 'tsx' : 'ts'}`;
  const files = new Map(samples.map((sample) => [fileOf(sample), sample.code]));
  const options = compilerOptions();
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([ambient, `${folder}/stylesheet.d.ts`, ...files.keys()], options, host);

  function errorsIn(path: string): string[] {
    const file = program.getSourceFile(path)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      (error) => {
        const line = file.text.split('\n')[file.getLineAndCharacterOfPosition(error.start ?? 0).line];
        return `${ts.flattenDiagnosticMessageText(error.messageText, '\n')} At: ${line?.trim()}`;
      },
    );
  }
  // A broken ambient name would be `any`, and let anything through.
  return (sample) => [...errorsIn(ambient), ...errorsIn(fileOf(sample))];
}
