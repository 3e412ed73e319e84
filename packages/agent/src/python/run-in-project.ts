import { type Project, type Session, TierlineError } from '@tierline/core';
import { artifactsOf } from '../artifacts/artifacts.ts';
import { check, port } from '../check.ts';
import type { ToolContext } from '../tools/tool.ts';
import type { Sandbox, SandboxFile, SandboxResult, SandboxRunOptions } from './sandbox-types.ts';

export type SandboxSource = Sandbox | ((session: Session) => Sandbox | Promise<Sandbox>);

export const sandboxPort = port('a sandbox', 'run');

export const scopeOf = ({ owner, id }: Project): string => JSON.stringify([owner, id]);

export async function sandboxFor(source: SandboxSource, session: Session): Promise<Sandbox> {
  const sandbox = typeof source === 'function' ? await source(session) : source;
  check(sandboxPort, sandbox, 'sandbox');
  return sandbox;
}

/** A session in no project is a scope of its own. */
export async function runFor(
  source: SandboxSource,
  { session, signal }: ToolContext,
  project: Project | undefined,
  code: string,
  args: SandboxRunOptions['args'],
): Promise<SandboxResult> {
  const scope = project ? scopeOf(project) : JSON.stringify([session.owner, session.agent, session.id]);
  return (await sandboxFor(source, session)).run(code, { args, project, scope, signal });
}

/** What a run printed, for a model. */
export function printed({ stdout, stderr, truncated }: SandboxResult): string {
  const parts = [
    stdout.trimEnd(),
    stderr && `[stderr]\n${stderr.trimEnd()}`,
    truncated && '[The output was cut. Print less, or write it to a file.]',
  ];
  return parts.filter(Boolean).join('\n') || '[It printed nothing.]';
}

async function keep(file: SandboxFile, key: string, context: ToolContext, project: Project): Promise<string> {
  const { path: name, content } = file;
  try {
    const artifact = await artifactsOf(project).save({ name, content, key, provenance: context.provenance });
    context.announce(artifact);
    return `[Saved ${artifact.name}, version ${artifact.version}, as artifact ${artifact.id}.]`;
  } catch (error) {
    const isRefusal = (['invalid_option', 'outside_workspace', 'limit_exceeded'] as const).some((code) =>
      TierlineError.is(error, code),
    );
    if (!isRefusal) throw error;
    return `[${JSON.stringify(name)} was not kept: ${(error as Error).message}]`;
  }
}

/** Throws for a failed run. The files of any other become artifacts of `project`, or are dropped for the reason given. */
export async function report(
  result: SandboxResult,
  context: ToolContext,
  project: Project | string,
): Promise<string> {
  const { ok, files = [] } = result;
  if (!ok) {
    const fix =
      files.length > 0
        ? 'Its files were not kept. Correct it, and run it again.'
        : 'Correct it, and run it again.';
    throw new TierlineError('sandbox_failed', `The Python code failed.\n${printed(result)}\n`, { fix });
  }
  const lines = [printed(result)];
  if (typeof project !== 'string') {
    // By position, since a repeat after a crash may give a file another name, such as one with the time in it.
    for (const [index, file] of files.entries())
      lines.push(await keep(file, `${context.key}/${index}`, context, project));
  } else if (files.length > 0) {
    lines.push(
      `[These files were not kept, because ${project}: ${files.map(({ path }) => path).join(', ')}]`,
    );
  }
  return lines.join('\n');
}
