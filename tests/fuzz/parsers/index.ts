import type { Parser } from '../parser.ts';
import { agentParsers } from './agent.ts';
import { clientParsers } from './client.ts';
import { commandParsers } from './command.ts';
import { encryptionParsers } from './encryption.ts';
import { formatParsers } from './formats.ts';
import { httpParsers } from './http.ts';
import { postgresParsers } from './postgres.ts';
import { pythonParsers } from './python.ts';
import { serverRouteParsers } from './server-routes.ts';
import { sessionParsers } from './session.ts';
import { studioParsers } from './studio-routes.ts';
import { textParsers } from './text.ts';
import { transferParsers } from './transfer.ts';

/** Everything of ours that reads what a user, a model, a file or another machine wrote. */
export const parsers: readonly Parser[] = [
  ...formatParsers,
  ...sessionParsers,
  ...textParsers,
  ...transferParsers,
  ...agentParsers,
  ...pythonParsers,
  ...commandParsers,
  ...httpParsers,
  ...postgresParsers,
  ...serverRouteParsers,
  ...studioParsers,
  ...clientParsers,
  ...encryptionParsers,
];
