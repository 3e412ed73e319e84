import type { ErrorCode } from '@tierline/core';

const STATUS_OF_REFUSAL = {
  invalid_json: 400,
  unauthorized: 401,
  forbidden: 403,
  method_not_allowed: 405,
  rate_limited: 429,
  internal: 500,
  not_configured: 501,
  auth_unavailable: 503,
} as const;

const STATUS_OF_ENGINE_ERROR: Readonly<Record<ErrorCode, number>> = {
  invalid_option: 400,
  invalid_request: 400,
  invalid_message: 400,
  invalid_reply: 400,
  unreadable_file: 400,
  export_truncated: 400,
  export_damaged: 400,
  export_too_new: 400,
  aborted: 400,
  spending_limit: 402,
  not_found: 404,
  conflict: 409,
  ambiguous_pack: 409,
  erased: 410,
  limit_exceeded: 413,
  budget_too_small: 422,
  patch_failed: 422,
  outside_workspace: 422,
  gate_failed: 422,
  listener_failed: 500,
  background_failed: 500,
  sandbox_failed: 500,
  wrong_key: 500,
  store_foreign: 500,
  store_too_new: 500,
  store_damaged: 500,
  model_overflow: 502,
  model_rate_limited: 502,
  model_auth: 502,
  model_not_found: 502,
  model_rejected: 502,
  model_outage: 502,
  models_failed: 502,
  summary_failed: 502,
  embedding_failed: 502,
  retrieval_failed: 502,
  closed: 503,
  store_failed: 503,
  store_read_only: 503,
  store_full: 507,
};

export type ServerErrorCode = ErrorCode | keyof typeof STATUS_OF_REFUSAL;

export const STATUS: Readonly<Record<ServerErrorCode, number>> = {
  ...STATUS_OF_ENGINE_ERROR,
  ...STATUS_OF_REFUSAL,
};

export const ERROR_CODES = Object.keys(STATUS) as ServerErrorCode[];
