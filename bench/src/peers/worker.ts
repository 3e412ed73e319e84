import { billTranscripts } from './bills.ts';
import { countText } from './counting.ts';
import { growSession } from './growth.ts';
import { durableTurns, steadyTurns } from './turns.ts';

const JOBS = { billTranscripts, countText, durableTurns, growSession, steadyTurns };
export type Jobs = typeof JOBS;

const [name, input = ''] = process.argv.slice(2);
process.once('SIGINT', () => process.exit(130));
console.log(JSON.stringify(await JOBS[name as keyof Jobs](JSON.parse(input) as never)));
