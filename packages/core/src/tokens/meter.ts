import { type Calibration, correctionFor } from './calibration.ts';
import { FIRST_MEDIA, type FrameMeasure, type Measure } from './measure.ts';
import { MediaKind } from './media.ts';
import { type Prior, priorFor } from './priors.ts';

/**
 * The share of a model's window that the default budget leaves free for estimation error: the benchmark's
 * 95th-percentile under-estimate of an agent's history with no reported usage, rounded up.
 */
export const DEFAULT_MARGIN = 0.1;

export interface FrameCost {
  readonly system: number;
  readonly tools: number;
  /** The request's own wrapping, and what reported usage shows beyond anything that we can see. */
  readonly overhead: number;
}

/** Prices measures for one model, in whole tokens. A request costs its frame's three plus its messages. */
export interface Meter {
  message(measure: Measure): number;
  /** More text inside an existing message. */
  text(tokenizerTokens: number): number;
  frame(measure: FrameMeasure): FrameCost;
}

export interface MeterInput {
  readonly model: string | undefined;
  /** The format's name, or '' when none is known. Chooses the prior when the model's name does not. */
  readonly format: string;
  readonly calibration: Calibration | undefined;
  readonly budget: number;
}

/** An image of unknown size is priced as a full-HD screenshot. */
const UNKNOWN_IMAGE = [1920, 1080] as const;
const AUDIO_TOKENS_PER_SECOND = 32;
const MAX_OFFSET_SHARE = 0.25;
/** Providers render schemas more tersely than JSON, but not by more than this. */
const MAX_TOOL_DISCOUNT = 0.6;

function mediaCost(prior: Prior, [kind, first = 0, second = 0]: readonly number[]): number {
  if (kind === MediaKind.pages) return first * prior.page;
  if (kind === MediaKind.audioSeconds) return first * AUDIO_TOKENS_PER_SECOND;
  if (kind === MediaKind.textTokens) return first * prior.text;
  const [width, height] = first > 0 ? [first, second] : UNKNOWN_IMAGE;
  return prior.image(width, height, kind === MediaKind.lowDetailImage);
}

function messageCost(prior: Prior, measure: Measure): number {
  if (typeof measure === 'number') return prior.message + measure * prior.text;
  // By index, which spares an iterator for each message of each request.
  const {
    0: text = 0,
    1: results = 0,
    2: calls = 0,
    3: inputTokens = 0,
    4: inputFields = 0,
    5: sealed = 0,
  } = measure;
  let cost = prior.message + (text + sealed) * prior.text + results * prior.result;
  cost += calls * prior.call + inputTokens * prior.input + inputFields * prior.inputField;
  for (let at = FIRST_MEDIA; at < measure.length; at += 3)
    cost += mediaCost(prior, measure.slice(at, at + 3));
  return cost;
}

/**
 * The least that text may cost. A low slope is nearly always learnt from cheap wrapping around short
 * messages, and must not discount a long one.
 */
function plainTokens(measure: Measure): number {
  if (typeof measure === 'number') return measure;
  const { 0: text = 0, 3: inputTokens = 0 } = measure;
  return text + inputTokens;
}

/** About what a request of this uncalibrated size comes to under a calibration. */
export function correctedTokens(
  tokens: number,
  { model, calibration, budget }: Omit<MeterInput, 'format'>,
): number {
  const { slope, offset } = correctionFor(calibration, model);
  return slope * tokens + Math.min(offset, budget * MAX_OFFSET_SHARE);
}

export function createMeter({ model, format, calibration, budget }: MeterInput): Meter {
  const prior = priorFor(model, format);
  const { slope, offset } = correctionFor(calibration, model);
  // The slope was learnt on rounded costs. Rounding up from a quarter keeps many like messages on the safe side.
  const scale = (cost: number): number => Math.floor(Math.round(cost) * slope + 0.75);
  return {
    message: (measure: Measure): number => Math.max(plainTokens(measure), scale(messageCost(prior, measure))),
    text: (tokenizerTokens: number): number => Math.ceil(tokenizerTokens * Math.max(1, prior.text * slope)),
    frame({ systemTokens, systemBlocks, toolTokens }: FrameMeasure): FrameCost {
      const tools = toolTokens > 0 ? scale(prior.toolPreamble + toolTokens * prior.text) : 0;
      const discount = Math.floor(Math.min(Math.max(0, -offset), tools * MAX_TOOL_DISCOUNT));
      const hidden = Math.round(Math.min(Math.max(0, offset), budget * MAX_OFFSET_SHARE));
      return {
        system: Math.max(systemTokens, scale(systemTokens * prior.text + systemBlocks * prior.message)),
        tools: tools - discount,
        overhead: scale(prior.request) + hidden,
      };
    },
  };
}
