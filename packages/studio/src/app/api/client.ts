import { type Client, createClient } from '@tierline/client';
import { token } from './token.ts';

/** The server's own routes, under `/v1`. */
export const client: Client = createClient({ url: location.origin, token: token ?? '' });
