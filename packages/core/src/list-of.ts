import * as z from 'zod';

/** Stops at the first mistake, where `z.array` would describe each of millions. */
export function listOf<Value>(element: z.ZodType<Value>, most = Number.MAX_SAFE_INTEGER): z.ZodType<Value[]> {
  return z
    .array(z.unknown())
    .max(most)
    .transform((given, context) => {
      const values: Value[] = [];
      for (const value of given) {
        const { data, error } = element.safeParse(value);
        const issue = error?.issues[0];
        if (issue) {
          context.addIssue({ code: 'custom', message: issue.message, path: [values.length, ...issue.path] });
          return z.NEVER;
        }
        values.push(data as Value);
      }
      return values;
    });
}
