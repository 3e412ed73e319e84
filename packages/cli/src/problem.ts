import type { TierlineError } from '@tierline/core';

/** Its message without the fix, for an error that says the same in the command's terms. */
export const problemOf = ({ message, fix }: TierlineError): string => message.slice(0, -fix.length - 1);
