export type { EmbedderOptions } from '../embedding/options.ts';
export { type GeminiModelOptions, geminiModel } from './chat-model.ts';
export { geminiEmbedder } from './embedder.ts';
export { geminiContents } from './format.ts';
export type { GeminiWire } from './types.ts';
