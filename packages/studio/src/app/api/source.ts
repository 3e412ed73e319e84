import { remoteSource, type Source } from '@tierline/react';
import { client } from './client.ts';

/** For every `TierlineProvider` of the app, so that they share their state and connections. */
export const source: Source = remoteSource(client);
