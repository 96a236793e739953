import { scrubSecrets, secretsIn } from '../documents/secrets.js';
import type { TimedRunEvent } from '../engine/events.js';
import type { Agent, Launcher, LaunchRequest, LaunchResult } from '../engine/launcher.js';
import type { Run } from '../engine/run.js';
import { envOf, type RunPlace } from './host.js';
import type { RunOptions } from './options.js';

/** Follows runs for a tracer, as `openTelemetry()` from `plenum/otel` does. One value serves any number. */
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

/** The agents and the listener of a run, joined to its tracing if it has any. */
export function traced({
  options,
  agents,
  onEvent,
  place: { reference },
}: Run & { options: RunOptions; place: RunPlace }): Pick<Run, 'agents' | 'onEvent'> | undefined {
  if (!options.tracing) return undefined;
  const secrets = secretsIn(envOf(options));
  const trace = options.tracing.follow({ reference, scrub: (text) => scrubSecrets(text, secrets) });
  return {
    agents: agents.map((agent) => {
      // A launcher may be an instance of a class, whose members a spread would lose.
      const { adapter, model, effort, program, backend, delivery, seesImages } = agent.launcher;
      const launcher: Launcher = {
        adapter,
        model,
        effort,
        program,
        backend,
        delivery,
        seesImages,
        reports: () => agent.launcher.reports?.() ?? {},
        launch: (request) => trace.launch(agent, request),
      };
      return { id: agent.id, timeouts: agent.timeouts, pricing: agent.pricing, launcher };
    }),
    onEvent(event) {
      trace.event(event);
      onEvent?.(event);
    },
  };
}
