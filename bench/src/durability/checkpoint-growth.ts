import { join } from 'node:path';
import type { Session } from '@tierline/core';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { measureFile } from '../scale/file-size.ts';
import { LENGTHS, SyntheticChat } from '../scale/synthetic-chat.ts';

/** `limited`: the default limit of 50 applies. `kept`: each is marked to keep. */
export type Checkpointing = 'none' | 'limited' | 'kept';

export interface Growth {
  /** The file's size when empty, and after each quarter of the appends. */
  readonly fileBytes: readonly number[];
  /** What the second half added, against the first: 1 if growth is linear, and 3 if it is quadratic. */
  readonly secondHalfRatio: number;
  readonly checkpoints: number;
}

export function measureGrowth(appends: number, checkpointing: Checkpointing): Promise<Growth> {
  const chat = new SyntheticChat(LENGTHS.medium);
  let checkpoints = 0;
  const quarter = async (session: Session): Promise<void> => {
    for (let index = 0; index < appends / 4; index++) {
      await session.append({ role: index % 2 ? 'assistant' : 'user', content: chat.text() });
      if (checkpointing !== 'none') await session.checkpoint(undefined, { keep: checkpointing === 'kept' });
    }
    checkpoints = (await session.checkpoints()).length;
  };
  return withScratchFolder(async (folder) => {
    const fileBytes: number[] = [];
    for (const write of [undefined, quarter, quarter, quarter, quarter])
      fileBytes.push((await measureFile(join(folder, 'growth.db'), write)).fileBytes);
    const [empty = 0, , half = 0, , whole = 0] = fileBytes;
    return { fileBytes, secondHalfRatio: (whole - half) / (half - empty), checkpoints };
  });
}
