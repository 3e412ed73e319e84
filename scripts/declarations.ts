import { rmSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { entryPoints } from './entry-points.ts';

/** Where the declarations of a source file are, from the folder that they were written to. */
export const declarationOf = (source: string): string => source.replace(/\.tsx?$/, '.d.ts');

/** Writes a declaration file for every module of the libraries in `root`, from one compiler program. */
export function emitDeclarations(root: string, folder: string, more: ts.CompilerOptions = {}): void {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const options: ts.CompilerOptions = {
    ...ts.parseJsonConfigFileContent(config, ts.sys, root).options,
    noEmit: false,
    // Checking is the job of `npm run typecheck`, and takes most of the time.
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: root,
    outDir: folder,
    ...more,
  };
  rmSync(folder, { recursive: true, force: true });
  const host = ts.createCompilerHost(options);
  const sources = entryPoints.map(({ source }) => join(root, source));
  const { diagnostics } = ts.createProgram(sources, options, host).emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, host));
}
