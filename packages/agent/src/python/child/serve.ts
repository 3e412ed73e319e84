import type { Ending } from '../protocol.ts';
import type { openChannel } from './channel.ts';
import type { ChildSettings } from './child-types.ts';
import type { loadConfined } from './load-confined.ts';
import type { mountProject } from './project-folder.ts';
import type { guardScratch } from './scratch-folder.ts';

export interface ChildParts {
  readonly openChannel: typeof openChannel;
  readonly loadConfined: typeof loadConfined;
  readonly mountProject: typeof mountProject;
  readonly guardScratch: typeof guardScratch;
}

/** The child's main function. Once loaded it never yields, so nothing that a run schedules can happen later. */
export async function serve(settings: ChildSettings, parts: ChildParts): Promise<never> {
  const { pid } = process;
  const channel = parts.openChannel(settings);
  const pyodide = await parts.loadConfined(settings);
  const { FS } = pyodide;

  const room = { stdout: 0, stderr: 0 };
  const writerOf = (stream: keyof typeof room): { write(bytes: Uint8Array): number } => ({
    write(bytes) {
      if (room[stream] > 0) channel.send(stream, bytes.subarray(0, room[stream]));
      room[stream] -= bytes.length;
      return bytes.length;
    },
  });
  pyodide.setStdin({ stdin: () => null });
  pyodide.setStdout(writerOf('stdout'));
  pyodide.setStderr(writerOf('stderr'));

  FS.mkdir('/project');
  FS.mkdir('/scratch');
  const drive = pyodide.runPython(settings.driver, { filename: '<sandbox>' }) as (
    request?: string,
  ) => Ending['status'];
  const scratch = parts.guardScratch(pyodide, settings.scratchBytes);
  const openFiles = (): string => FS.streams.flatMap((stream) => (stream ? [stream.node.id] : [])).join();
  const openAtStart = openFiles();

  const tidy = (): boolean => {
    if (drive() !== 'ok' || openFiles() !== openAtStart) return false;
    scratch.clear();
    FS.unmount('/project');
    return true;
  };

  const run = (request: string): Ending => {
    let ending: Ending = { status: 'crash', reusable: false };
    try {
      parts.mountProject(pyodide, channel);
      const status = drive(request);
      if (status === 'memory') return { status, reusable: false };
      for (const { path, content } of scratch.outputs()) {
        channel.send('file', Buffer.concat([Buffer.from(`${path}\0`), content]));
      }
      ending = { status, reusable: false };
      return { status, reusable: tidy() };
    } catch {
      return ending;
    }
  };

  channel.send('ready', String(pid));
  for (;;) {
    const request = String(channel.receive().payload);
    // One byte more than the cap tells the host that some was dropped.
    room.stdout = room.stderr = settings.outputBytes + 1;
    channel.send('done', JSON.stringify(run(request)));
  }
}
