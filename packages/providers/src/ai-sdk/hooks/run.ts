import type { Pack, PrepareOptions, Session } from '@tierline/core';
import { claudeVersion } from '../../shared/claude-models.ts';
import { type Fields, fieldsOf, listOf, stringOf, withoutAbsent } from '../../shared/json.ts';
import { aiSdkMessages } from '../format.ts';
import { streamedToClaude } from '../tools.ts';
import { Conversation } from './conversation.ts';
import { overriding, providerPrompt, resolveModel, type SdkCall } from './dry-run.ts';
import { OpenStep } from './open-step.ts';
import { RecallTools } from './recall-tools.ts';

type ModelCall = (params: Fields) => PromiseLike<Fields>;

/** One call of `generateText` or `streamText`, over all its steps. */
export class Run {
  step: OpenStep | undefined;
  streams = false;
  readonly recallTools: RecallTools | undefined;
  /** A write that failed in a callback, where the SDK would swallow the error. */
  #failure: { readonly error: unknown } | undefined;
  readonly #reported = new Set<unknown>();
  readonly #conversation: Conversation;

  constructor(
    private readonly session: Session,
    private readonly call: SdkCall,
    private readonly host: Fields,
    private readonly options: PrepareOptions,
  ) {
    this.#conversation = new Conversation(host);
    this.recallTools = fieldsOf(options.recall).tools ? new RecallTools(session, host.tools) : undefined;
  }

  async prepareStep(event: Fields): Promise<Fields> {
    this.throwFailure();
    const { host } = this;
    const { changes, messages, unlogged, system } = await this.#conversation.beforeStep(event);
    const model = await resolveModel(this.call, changes.model ?? event.model);
    const request: Record<string, unknown> = {
      ...host,
      ...withoutAbsent(changes),
      providerOptions: { ...fieldsOf(host.providerOptions), ...fieldsOf(changes.providerOptions) },
      responseFormat: await fieldsOf(host.output ?? host.experimental_output).responseFormat,
      model,
      instructions: undefined,
      prompt: undefined,
      system,
      messages: this.options.history === 'new' ? unlogged : messages,
    };
    if (this.streams && claudeVersion(stringOf(model.modelId))) request.tools = streamedToClaude(request);
    const { step, pack } = await this.#fit(request, this.step !== undefined);
    this.step = new OpenStep(this.session, this.recallTools?.all ?? fieldsOf(host.tools), pack);
    return { ...changes, ...step, model: this.#watched(model, request, this.step) };
  }

  async finishStep(result: Fields): Promise<void> {
    const added = this.#conversation.afterStep(listOf(fieldsOf(result.response).messages));
    await this.#keepFailure(this.step?.finish(result, added));
  }

  /** Logs what there is of a step that the SDK will not finish. */
  interrupt(): Promise<void> {
    return this.#keepFailure(this.step?.interrupt());
  }

  /** Gives a failed write once, to whoever will report it. */
  takeFailure(): { readonly error: unknown } | undefined {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) this.#reported.add(failure.error);
    return failure;
  }

  throwFailure(): void {
    const failure = this.takeFailure();
    if (failure) throw failure.error;
  }

  async #keepFailure(write: Promise<void> | undefined): Promise<void> {
    try {
      await write;
    } catch (error) {
      if (!this.#reported.has(error)) this.#failure ??= { error };
    }
  }

  async #fit(request: Fields, continues: boolean): Promise<{ pack: Pack; step: Fields }> {
    const { options } = this;
    const history = continues && options.history === 'replace' ? 'full' : options.history;
    const { request: fitted, pack } = await this.session.prepare(aiSdkMessages, request, {
      ...options,
      history,
    });
    const { messages, system } = fitted;
    const offered = this.recallTools && { activeTools: this.recallTools.activate(fitted) };
    return { pack, step: { messages, system, instructions: system, ...offered } };
  }

  /** The model, asked once more with a shorter prompt when it says that the first was too long. */
  #watched(model: Fields, request: Fields, step: OpenStep): Fields {
    let shorter: Fields | undefined;
    const ask = async (method: string, params: Fields): Promise<Fields> => {
      try {
        return await (model[method] as ModelCall)({ ...params, ...shorter });
      } catch (error) {
        if (shorter || !(await this.session.recordError(aiSdkMessages, error, { pack: step.pack })))
          throw error;
      }
      const refitted = await this.#fit(
        this.options.history === 'new' ? { ...request, messages: [] } : request,
        true,
      );
      step.pack = refitted.pack;
      const settings = {
        abortSignal: params.abortSignal,
        experimental_download: this.host.experimental_download,
      };
      shorter = { prompt: await providerPrompt(this.call, model, refitted.step, settings) };
      return ask(method, params);
    };
    return overriding(model, {
      doStream: (params: Fields) => ask('doStream', params),
      doGenerate: async (params: Fields) => {
        const result = await ask('doGenerate', params);
        step.seeResult(result);
        return result;
      },
    });
  }
}
