export { modelCatalog } from './catalog/catalog.ts';
export { createRouter } from './router/router.ts';
export type {
  AskAllInput,
  Capability,
  Choice,
  Consensus,
  ConsensusInput,
  ModelFailure,
  ParallelAnswers,
  Preference,
  Route,
  RoutedAnswer,
  RoutePlan,
  Router,
  RouterAskInput,
  RouterOptions,
} from './router/types.ts';
export type { SummaryPrompts } from './summarizer/prompts.ts';
export { type ModelSummarizerOptions, modelSummarizer } from './summarizer/summarizer.ts';
