import { FRAME, HEADER_BYTES } from '../protocol.ts';
import type { SandboxSettings } from '../sandbox-types.ts';
import { openChannel } from './channel.ts';
import type { ChildSettings } from './child-types.ts';
import { DRIVER } from './driver.ts';
import { loadConfined } from './load-confined.ts';
import { mountProject } from './project-folder.ts';
import { guardScratch } from './scratch-folder.ts';
import { type ChildParts, serve } from './serve.ts';

/**
 * The child's program, made of the text of the functions in this folder, so that no build has a file to ship or
 * to find. Each of them may therefore use only its arguments and Node's globals.
 */
export function childScript({ outputBytes, scratchBytes }: SandboxSettings, pyodideFolder: string): string {
  const settings: ChildSettings = {
    pyodideFolder,
    outputBytes,
    scratchBytes,
    driver: DRIVER,
    headerBytes: HEADER_BYTES,
    kinds: FRAME,
  };
  const parts: ChildParts = { openChannel, loadConfined, mountProject, guardScratch };
  const partsText = Object.entries(parts).map(([name, part]) => `${name}: ${part}`);
  // esbuild's keepNames, which tsx turns on, wraps inner functions in calls of __name.
  return `const __name = (value) => value;
    (${serve})(${JSON.stringify(settings)}, { ${partsText.join()} });`;
}
