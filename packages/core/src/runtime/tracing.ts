import { scrubSecrets, secretsIn } from '../documents/secrets.js';
import { messageOf } from '../engine/errors.js';
import { warn, type TimedRunEvent } from '../engine/events.js';
import type { Agent, Launcher, LaunchRequest, LaunchResult } from '../engine/launcher.js';
import type { Run } from '../engine/run.js';
import { envOf, type RunPlace } from './host.js';
import type { RunOptions } from './options.js';

/** Connects runs to a tracer, as `openTelemetry()` from `plenum/otel` does. Runs can share one. */
export interface Tracing {
  /** Is called for each call of a run. `scrub` takes the secrets out of a text that leaves the process. */
  follow(run: { reference: string | null; scrub: (text: string) => string }): RunTrace;
}

export interface RunTrace {
  /** Gets each event before `onEvent` does. */
  event(event: TimedRunEvent): void;
  /** Launches the agent, so that what the agent does belongs to its turn. */
  launch(agent: Agent, request: LaunchRequest): Promise<LaunchResult>;
}

/**
 * Wraps a run's agents and `onEvent` for its tracing, if it has any. A tracer that throws causes a
 * warning, and never fails a turn.
 */
export function traced(
  run: Run & { options: RunOptions; place: RunPlace },
): Pick<Run, 'agents' | 'onEvent'> | undefined {
  const { options, agents, onEvent, clock, place } = run;
  if (!options.tracing) return undefined;
  const secrets = secretsIn(envOf(options));
  const scrub = (text: string): string => scrubSecrets(text, secrets);
  const trace = options.tracing.follow({ reference: place.reference, scrub });
  let hasWarned = false;
  const complain = (error: unknown): void => {
    if (hasWarned) return;
    hasWarned = true;
    warn({ onEvent, clock }, `Tracing failed, so spans are missing: ${scrub(messageOf(error))}`);
  };

  async function launch(agent: Agent, request: LaunchRequest): Promise<LaunchResult> {
    let launched: Promise<LaunchResult> | undefined;
    const start = async (it: LaunchRequest) => agent.launcher.launch(it);
    const once = (it: LaunchRequest) => (launched ??= start(it));
    try {
      return await trace.launch(withLaunch(agent, once), request);
    } catch (error) {
      // If it was the launcher that threw, it throws here again.
      const result = await once(request);
      complain(error);
      return result;
    }
  }

  return {
    agents: agents.map((agent) => withLaunch(agent, (request) => launch(agent, request))),
    onEvent(event) {
      try {
        trace.event(event);
      } catch (error) {
        complain(error);
      }
      onEvent?.(event);
    },
  };
}

/** A launcher may be an instance of a class, whose members a spread would lose. */
function withLaunch({ id, timeouts, pricing, launcher }: Agent, launch: Launcher['launch']): Agent {
  const { adapter, model, effort, program, backend, speed, delivery, seesImages } = launcher;
  const reports = () => launcher.reports?.() ?? {};
  return {
    id,
    timeouts,
    pricing,
    launcher: {
      adapter,
      model,
      effort,
      get fastModel() {
        return launcher.fastModel;
      },
      program,
      backend,
      speed,
      delivery,
      seesImages,
      reports,
      launch,
    } satisfies Record<keyof Launcher, unknown>,
  };
}
