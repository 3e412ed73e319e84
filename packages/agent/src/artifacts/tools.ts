import { type Session, TierlineError } from '@tierline/core';
import * as z from 'zod';
import { callback, check } from '../check.ts';
import { projectOf } from '../tools/project-of.ts';
import { defineTool, type Tool, type ToolContext } from '../tools/tool.ts';
import { gatePort, workspacePort } from './arguments.ts';
import type { Artifact, Artifacts, Edit } from './artifact-types.ts';
import { artifactsOf } from './artifacts.ts';
import { textOf } from './bytes.ts';
import { missingOption } from './errors.ts';
import { guarded, secret } from './guarded-workspace.ts';
import { pageOf } from './page.ts';
import { filePath, folderPath, isReserved } from './paths.ts';
import type { Gate, Workspace } from './ports.ts';
import { isSecretPath } from './secrets.ts';

type PerSession<Value> = Value | ((session: Session) => Value | undefined | Promise<Value | undefined>);

export interface ArtifactToolsOptions {
  /** Without it, the model can only save and read artifacts. */
  readonly workspace?: PerSession<Workspace> | undefined;
  readonly gate?: PerSession<Gate> | undefined;
  /** Whether `apply_artifact` waits for approval. Default true. With false, the gate runs a model's code unasked. */
  readonly needsApproval?: boolean | undefined;
  /** Files that the model may neither read nor change. Default: `isSecretPath`. */
  readonly isSecret?: ((path: string) => boolean) | undefined;
}

const optionsSchema = z
  .strictObject({
    workspace: z.union([callback, workspacePort], 'expected a Workspace or a function'),
    gate: z.union([callback, gatePort], 'expected a Gate or a function'),
    needsApproval: z.boolean(),
    isSecret: callback,
  })
  .partial();

const LISTED = 200;
const paging = {
  line: z.int().min(1).optional().describe('The first line to show. Default 1.'),
  column: z.int().min(1).optional().describe('Only to go on within a very long line.'),
};
const edit = z.object({
  path: z.string(),
  oldText: z.string().optional().describe('Exact text that occurs once in the file.'),
  newText: z.string().optional().describe('What replaces oldText.'),
  content: z.string().optional().describe('Instead: the whole file, to create or replace it.'),
  delete: z.boolean().optional().describe('Instead: true removes the file.'),
});

/** The model's schema is flat, since some providers refuse unions. `propose` checks the combination. */
function toEdit({ delete: removes, ...fields }: z.infer<typeof edit>): Edit {
  const given = Object.entries({ ...fields, delete: removes || undefined });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined)) as Edit;
}

const summary = ({ id, name, version, status, files }: Artifact): object => ({
  id,
  name,
  version,
  status,
  files,
});

/** Tools with which a model reads a workspace, saves files, proposes patches and, once approved, applies them. */
export function artifactTools(options: ArtifactToolsOptions = {}): Tool[] {
  check(optionsSchema, options, 'options');
  const { needsApproval = true, isSecret = isSecretPath } = options;

  const resolve = async <Value extends object>(
    given: PerSession<Value> | undefined,
    { session }: ToolContext,
  ): Promise<Value | undefined> => (typeof given === 'function' ? given(session) : given);

  async function workspaceOf(context: ToolContext): Promise<Workspace> {
    const workspace = await resolve(options.workspace, context);
    if (workspace) return workspace;
    throw missingOption('workspace');
  }

  async function open(context: ToolContext): Promise<Artifacts> {
    const workspace = await resolve(options.workspace, context);
    return artifactsOf(await projectOf(context, 'Artifacts'), {
      workspace: workspace && guarded(workspace, isSecret),
    });
  }

  function announced(artifact: Artifact, context: ToolContext): object {
    context.announce(artifact);
    return summary(artifact);
  }

  const saveArtifact = defineTool({
    name: 'save_artifact',
    description:
      'Saves a text file, such as a report, as an artifact of the project, where later sessions can find it. Using a name again makes a new version. It changes no file of the workspace.',
    input: z.object({
      name: z.string().describe('A relative path, such as reports/sales.md.'),
      content: z.string(),
    }),
    idempotent: true,
    async run({ name, content }, context) {
      const { key, provenance } = context;
      context.progress(`Saving ${name}`);
      return announced(await (await open(context)).save({ name, content, key, provenance }), context);
    },
  });

  const readArtifact = defineTool({
    name: 'read_artifact',
    description:
      "Reads an artifact by its id, or a name's latest version. With neither, lists the newest artifacts.",
    input: z.object({ id: z.string().optional(), name: z.string().optional(), ...paging }),
    readOnly: true,
    async run({ id, name, ...page }, context) {
      const artifacts = await open(context);
      if (!id && !name) return (await artifacts.list()).artifacts.map(summary);
      const artifact = id ? await artifacts.get(id) : (await artifacts.versions(name ?? '')).at(-1);
      if (!artifact)
        throw notFound(`artifact named ${name}`, 'Call read_artifact without arguments to list them.');
      const hidden = artifact.files.find((path) => isSecret(path));
      if (hidden) throw secret(hidden);
      const content = await artifacts.read(artifact.id);
      const text = typeof content === 'string' ? content : textOf(content);
      const body = text === undefined ? `[${artifact.bytes} bytes, not text]` : pageOf(text, page);
      return `${JSON.stringify(summary(artifact))}\n${body}`;
    },
  });

  const listFiles = defineTool({
    name: 'list_files',
    description: 'Lists one folder of the workspace. The names of folders end in "/".',
    input: z.object({
      folder: z.string().optional().describe('Relative to the workspace root. Default: the root.'),
      offset: z.int().min(0).optional(),
    }),
    readOnly: true,
    async run({ folder = '', offset = 0 }, context) {
      const path = folderPath(folder);
      const entries = await (await workspaceOf(context)).list(path);
      if (!entries) throw notFound(`folder ${path}`, 'List the folder above it.');
      const prefix = path && `${path}/`;
      const names = entries
        .filter(({ name, type }) => type !== 'other' && !isReserved(name) && !isSecret(prefix + name))
        .map(({ name, type }) => prefix + name + (type === 'folder' ? '/' : ''))
        .sort();
      const next = offset + LISTED;
      const more = names.length > next ? [`[${names.length - next} more. Go on with offset ${next}.]`] : [];
      return [...names.slice(offset, next), ...more].join('\n') || '[No files.]';
    },
  });

  const readFile = defineTool({
    name: 'read_file',
    description: 'Reads a text file of the workspace as it is now, a page at a time.',
    input: z.object({ path: z.string().describe('Relative to the workspace root.'), ...paging }),
    readOnly: true,
    async run({ path, ...page }, context) {
      const file = await guarded(await workspaceOf(context), isSecret).read(filePath(path));
      if (!file) throw notFound(`file ${path}`, 'Use list_files to find it.');
      const text = textOf(file.content);
      return text === undefined ? `[${file.content.length} bytes, not UTF-8 text]` : pageOf(text, page);
    },
  });

  const proposePatch = defineTool({
    name: 'propose_patch',
    description:
      'Proposes changes to files of the workspace as one patch, and gives its id. Nothing is written until apply_artifact. Read the files first. Give edits (preferred) or a unified diff.',
    input: z.object({
      name: z.string().describe('A short name, such as fix-rounding. Use it again for a corrected version.'),
      edits: z.array(edit).optional().describe('Made in order.'),
      patch: z.string().optional().describe('A unified diff with "--- a/path" and "+++ b/path" headers.'),
    }),
    idempotent: true,
    async run({ name, edits, patch }, context) {
      const { key, provenance } = context;
      context.progress(`Checking ${name} against the workspace`);
      const proposal = { name, patch, edits: edits?.map(toEdit), key, provenance };
      return announced(await (await open(context)).propose(proposal), context);
    },
  });

  const applyArtifact = defineTool({
    name: 'apply_artifact',
    description:
      "Writes a proposed patch or a saved file to the workspace, all or nothing. The project's tests run first on a copy. If they fail, nothing is written and you get their output: propose the whole patch again, corrected.",
    input: z.object({ id: z.string() }),
    idempotent: true,
    needsApproval,
    async run({ id }, context) {
      const [workspace, gate] = [await workspaceOf(context), await resolve(options.gate, context)];
      // Unguarded, since rolling back somebody else's apply may have to read any file.
      const project = await projectOf(context, 'Artifacts');
      const artifacts = artifactsOf(project, { workspace, gate });
      const hidden = (await artifacts.get(id)).files.find((path) => isSecret(path));
      if (hidden) throw secret(hidden);
      context.progress(gate ? `Testing ${id} on a copy of the workspace` : `Applying ${id}`, 0);
      try {
        const applied = await artifacts.apply(id, { signal: context.signal });
        context.progress(`Applied ${id}`, 1);
        return announced(applied, context);
      } catch (error) {
        if (!TierlineError.is(error, 'gate_failed') || error.facts.output === undefined) throw error;
        context.announce(await artifacts.get(id));
        const { message, fix, facts } = error;
        throw new TierlineError(
          'gate_failed',
          `${message.slice(0, -fix.length)}Their output:\n${facts.output}\n`,
          { fix, facts },
        );
      }
    },
  });

  const withWorkspace = options.workspace ? [listFiles, readFile, proposePatch, applyArtifact] : [];
  return [saveArtifact, readArtifact, ...withWorkspace] as Tool[];
}

function notFound(what: string, fix: string): TierlineError {
  return new TierlineError('not_found', `There is no ${what}.`, { fix });
}
