import { TierlineError } from '@tierline/core';
import * as z from 'zod';
import { callback, check, words } from '../check.ts';
import type { Tool, ToolContext } from '../tools/tool.ts';
import type { BulkFrame, BulkRecords, BulkSettings } from './bulk-types.ts';
import { bulkSettings } from './checks.ts';
import { runBulk } from './run-bulk.ts';
import { fingerprint, rangeOf } from './text.ts';

/** The rest of the progress is for the reductions. */
const BATCH_SHARE = 0.9;

type Instructed<Input> = Input & { readonly instruction: string };

export interface BulkToolOptions<Input> extends BulkSettings {
  readonly name: string;
  /** Says what the records are. */
  readonly description: string;
  /** A `z.object` of further arguments, beside the `instruction` that the model writes. */
  readonly input?: (z.ZodType<Input> & z.ZodObject) | undefined;
  /** It may be called more than once for a call. Work is reused for as long as it gives the same records. */
  records(input: Instructed<Input>, context: ToolContext): BulkRecords | Promise<BulkRecords>;
  readonly needsApproval?: Tool<Instructed<Input>>['needsApproval'];
}

const toolOptions = bulkSettings.extend({
  name: z.string().regex(/^[\w-]{1,64}$/, 'expected up to 64 letters, digits, _ and -'),
  description: words,
  input: z.instanceof(z.ZodObject, { error: 'expected a z.object' }).optional(),
  records: callback,
  needsApproval: z.union([z.boolean(), callback]).optional(),
});

const instruction = words.describe('What to find out or do. It is applied to each batch of records.');

function report(frame: BulkFrame, context: ToolContext): void {
  if (frame.type === 'done') return;
  if (frame.type === 'reduce') {
    context.progress('Combining the answers', BATCH_SHARE);
    return;
  }
  const { records, total, first, last } = frame;
  const read = `Read ${records}${total === undefined ? '' : ` of ${total}`} records`;
  const failed = frame.type === 'failure' ? `. Failed: ${rangeOf(first, last)} (${frame.error.code})` : '';
  context.progress(read + failed, total === undefined ? undefined : (records / total) * BATCH_SHARE);
}

/** A tool that runs the model's instruction over your records. Its result is the digest. */
export function bulkTool<Input = unknown>(options: BulkToolOptions<Input>): Tool<Instructed<Input>> {
  check(toolOptions, options, 'options');
  const { name, description, input = z.object({}), records, needsApproval, ...settings } = options;
  return {
    name,
    description,
    input: (input as z.ZodObject).safeExtend({ instruction }) as z.ZodType as z.ZodType<Instructed<Input>>,
    idempotent: true,
    needsApproval,
    async run(given, context) {
      const { tierline, session, signal, key } = context;
      const runAs = async (id: string): Promise<string> => {
        const job = await runBulk({
          ...settings,
          tierline,
          session,
          signal,
          id,
          instruction: given.instruction,
          records: await records(given, context),
          log: false,
        });
        for await (const frame of job) report(frame, context);
        const { digest, error, cost } = await job.done;
        context.addCost(cost ?? 0);
        if (!error) return digest;
        throw new TierlineError(error.code, error.message, { fix: 'The job has no result.' });
      };
      // The same call again goes on with the same job, unless its records have changed or it is running.
      const call = JSON.stringify(given, (_, value) => (typeof value === 'bigint' ? String(value) : value));
      return runAs(`${name} ${(await fingerprint([call])).slice(0, 12)}`).catch((error: unknown) => {
        if (!TierlineError.is(error, 'conflict')) throw error;
        return runAs(`${name} ${key}`);
      });
    },
  };
}
