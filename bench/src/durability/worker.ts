import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { measureDay } from './day.ts';
import { measureTransfer } from './transfer-costs.ts';

const [task, argument = ''] = process.argv.slice(2);

// An exit removes the scratch folder.
process.once('SIGINT', () => process.exit(130));

const result = await withScratchFolder<object>((folder) =>
  task === 'day' ? measureDay(JSON.parse(argument), folder) : measureTransfer(argument, folder),
);
process.stdout.write(JSON.stringify(result));
