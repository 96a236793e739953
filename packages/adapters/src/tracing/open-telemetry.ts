import { context, SpanStatusCode, trace } from '@opentelemetry/api';
import type { Attributes, Span, Tracer } from '@opentelemetry/api';
import type { Agent, LaunchRequest, LaunchResult, Usage } from '@plenum/core';
import type { RunTrace, TimedRunEvent, Tracing } from '@plenum/core/api';

export interface OpenTelemetryOptions {
  /** Defaults to the global provider's tracer named `plenum`. */
  tracer?: Tracer;
  /** Puts prompts, replies and the messages of failures on the spans, less secrets. Default: `false`. */
  recordText?: boolean;
}

/** The conventions' names for the makers of these agent CLIs. Any other adapter goes by its own. */
const PROVIDERS = new Map([
  ['claude', 'anthropic'],
  ['codex', 'openai'],
  ['gemini', 'gcp.gemini'],
]);

type Followed = Parameters<Tracing['follow']>[0];
type EventOf<TName> = Extract<TimedRunEvent, { event: TName }>;

/** Spans for a run, its rounds and each attempt at a turn, under the GenAI semantic conventions. */
export function openTelemetry({ tracer, recordText = false }: OpenTelemetryOptions = {}): Tracing {
  return { follow: (run) => new RunSpans(tracer ?? trace.getTracer('plenum'), run, recordText) };
}

class RunSpans implements RunTrace {
  readonly #tracer: Tracer;
  readonly #followed: Followed;
  readonly #recordText: boolean;
  #run: Span | undefined;
  #round: number | undefined;
  readonly #rounds = new Map<number, Span>();
  /** The attempts in flight, by the id of their turn. */
  readonly #turns = new Map<string, { span: Span; round: number }>();

  constructor(tracer: Tracer, followed: Followed, recordText: boolean) {
    this.#tracer = tracer;
    this.#followed = followed;
    this.#recordText = recordText;
  }

  event(event: TimedRunEvent): void {
    if (event.event === 'run_started') this.#startRun(event);
    if (event.event === 'turn_started') this.#startTurn(event);
    if (event.event === 'turn_completed' || event.event === 'turn_failed') this.#endTurn(event);
    if (event.event === 'run_completed' || event.event === 'run_paused' || event.event === 'error')
      this.#endRun(event);
  }

  async launch({ launcher }: Agent, request: LaunchRequest): Promise<LaunchResult> {
    const span = this.#turns.get(request.turn.id)?.span;
    if (!span) return launcher.launch(request);
    span.setAttributes({
      'gen_ai.provider.name': PROVIDERS.get(launcher.adapter) ?? launcher.adapter,
      'gen_ai.request.model': launcher.model,
      'gen_ai.input.messages': this.#messages({ role: 'user' }, request.prompt),
      'plenum.adapter': launcher.adapter,
    });
    const active = trace.setSpan(context.active(), span);
    const result = await context.with(active, () => launcher.launch(request));
    const reply = { role: 'assistant', finish_reason: result.failure ? 'error' : 'stop' };
    span.setAttributes({
      'gen_ai.response.model': result.model,
      'gen_ai.output.messages': this.#messages(reply, result.text),
    });
    return result;
  }

  #startRun({ protocol }: EventOf<'run_started'>): void {
    this.#run = this.#start(`invoke_workflow ${protocol}`, undefined, {
      'gen_ai.operation.name': 'invoke_workflow',
      // The conventions are moving from the first of these names to the second.
      'gen_ai.workflow.name': protocol,
      'gen_ai.agent.name': protocol,
    });
  }

  #startTurn({ turn, agent, kind, round, attempt }: EventOf<'turn_started'>): void {
    this.#round = round;
    this.#endPastRounds();
    const parent =
      this.#rounds.get(round) ?? this.#start('round', this.#run, { 'plenum.round': round });
    this.#rounds.set(round, parent);
    const span = this.#start(`invoke_agent ${agent}`, parent, {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': agent,
      'plenum.round': round,
      'plenum.turn.kind': kind,
      'plenum.turn.attempt': attempt,
    });
    this.#turns.set(turn, { span, round });
  }

  #endTurn(event: EventOf<'turn_completed' | 'turn_failed'>): void {
    const span = this.#turns.get(event.turn)?.span;
    this.#turns.delete(event.turn);
    span?.setAttributes(usageAttributes(event.usage));
    this.#end(span, event.event === 'turn_failed' ? event : undefined);
    this.#endPastRounds();
  }

  /** A round is over once another has begun and its own turns have ended. */
  #endPastRounds(): void {
    const busy = new Set([this.#round, ...[...this.#turns.values()].map(({ round }) => round)]);
    for (const [round, span] of this.#rounds) {
      if (busy.has(round)) continue;
      span.end();
      this.#rounds.delete(round);
    }
  }

  /** A pause is no error: the run has only stopped for now. */
  #endRun(event: EventOf<'run_completed' | 'run_paused' | 'error'>): void {
    const failure = event.event === 'error' ? event : undefined;
    for (const { span } of this.#turns.values()) this.#end(span, failure);
    this.#turns.clear();
    this.#round = undefined;
    this.#endPastRounds();
    if (event.event === 'run_completed') this.#run?.setAttribute('plenum.status', event.status);
    if (event.event === 'run_paused')
      this.#run?.setAttributes({ 'plenum.status': 'paused', 'plenum.pause.reason': event.reason });
    this.#end(this.#run, failure);
    this.#run = undefined;
  }

  #start(name: string, parent: Span | undefined, own: Attributes): Span {
    const attributes = { ...own, 'gen_ai.conversation.id': this.#followed.reference ?? undefined };
    const within = parent ? trace.setSpan(context.active(), parent) : context.active();
    return this.#tracer.startSpan(name, { attributes }, within);
  }

  #end(span: Span | undefined, failure?: { code: string; message: string }): void {
    if (failure) {
      // The message of a failure may quote a prompt or a reply.
      const message = this.#recordText ? this.#followed.scrub(failure.message) : failure.code;
      span
        ?.setAttribute('error.type', failure.code)
        .setStatus({ code: SpanStatusCode.ERROR, message });
    }
    span?.end();
  }

  #messages(message: object, text: string): string | undefined {
    if (!this.#recordText) return undefined;
    const parts = [{ type: 'text', content: this.#followed.scrub(text) }];
    return JSON.stringify([{ ...message, parts }]);
  }
}

function usageAttributes(usage: Usage = {}): Attributes {
  return {
    'gen_ai.usage.input_tokens': usage.inputTokens,
    'gen_ai.usage.output_tokens': usage.outputTokens,
    'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
    'gen_ai.usage.cache_creation.input_tokens': usage.cacheWriteTokens,
    'plenum.cost_usd': usage.costUsd,
    'plenum.estimated_cost_usd': usage.estimatedCostUsd,
  };
}
