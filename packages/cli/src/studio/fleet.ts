import { type ChatModel, type Summarizer, TierlineError } from '@tierline/core';
import { createRouter, modelSummarizer, type Router } from '@tierline/providers';
import { memoryStore } from '@tierline/store-memory';
import type { StudioModel } from '@tierline/studio';
import { withTierline } from '../playback/engine.ts';
import { vendorOf } from './vendors.ts';

/** The models at the Studio's service. */
export interface Fleet {
  readonly models: readonly StudioModel[];
  readonly router?: Router;
  readonly judge?: ChatModel;
  readonly summarizer?: Summarizer;
}

const describe = (id: string): StudioModel => ({ id, vendor: vendorOf(id).name });

/** A model's own failure says more than "no model gave an answer". */
function ownFailure(error: unknown): never {
  const isOfOne = TierlineError.is(error, 'models_failed') && Object(error.facts.failures).length === 1;
  throw isOfOne ? error.cause : error;
}

/** A request that names no model goes to the first, and to no other when that fails. */
export function fleetOf(models: readonly ChatModel[]): Fleet {
  const [first] = models;
  if (!first) return { models: [] };
  const all = createRouter({ models, prefer: 'order' });
  const ask: Router['ask'] = (session, input) =>
    all.ask(session, { ...input, models: input?.models ?? [first.id] }).catch(ownFailure);
  const fast = models.find(
    ({ id, format }) => vendorOf(id) === vendorOf(first.id) && format.describe(id)?.grade === 'cheap',
  );
  return {
    models: models.map(({ id }) => describe(id)),
    router: { ...all, ask },
    judge: first,
    summarizer: modelSummarizer({ quality: first, fast }),
  };
}

/** A config's own model or router. A router tells its models only by planning a request. */
export async function configuredFleet(model: ChatModel | Router): Promise<Fleet> {
  if (!('askAll' in Object(model))) return fleetOf([model as ChatModel]);
  const router = model as Router;
  const { choices } = await withTierline(memoryStore(), async (tierline) =>
    router.plan(await tierline.session('plan'), { prompt: 'Hello.', prefer: 'order' }),
  );
  return { router, models: [...new Set(choices.map((choice) => choice.model))].map(describe) };
}
