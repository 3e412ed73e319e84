import type { Project } from '@tierline/core';
import type { SavedTool } from './saved-tool-types.ts';
import type { ToolRecords } from './tool-records.ts';

export const pathOf = (name: string): string => `.tierline/tools/${name}.md`;

function pageOf({ name, version, description, inputSchema, code }: SavedTool): string {
  return [
    `# Saved tool ${name}, version ${version}`,
    description,
    `Run ${name} with call_saved_tool. The schema of its args: ${JSON.stringify(inputSchema)}`,
    '## Code',
    `${code.replace(/^/gm, '    ').replaceAll('\0', '')}\n`,
  ].join('\n\n');
}

/** Brings the project file through which search and recall find a tool up to date with the journal. */
export async function writePage(project: Project, records: ToolRecords, name: string): Promise<void> {
  for (let tool = await records.get(name); ; ) {
    if (tool) await project.addFiles([{ path: pathOf(name), content: pageOf(tool) }]);
    else await project.removeFiles(pathOf(name));
    // Another writer may have got in between, and had its newer page replaced by this one.
    const current = await records.get(name);
    if (current?.version === tool?.version) return;
    tool = current;
  }
}
