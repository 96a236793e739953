import { sha256 } from '../../documents/hash.js';
import { PlenumError } from '../../engine/errors.js';
import { defineProtocol, type DefinedProtocol } from '../../runtime/define-protocol.js';
import { digest } from './digest.js';
import { renderDecision } from './document/render.js';
import { decideMachine, phaseOf } from './machine.js';
import { OPTIONS, type AnyDecideOptions, type ChoiceOptions } from './options.js';
import { prepare, type DecidePlan } from './prepare.js';
import type { DecidePorts } from './record.js';
import { followRun, result, type ChoiceResult, type DecideResult } from './result.js';
import { draftTurn } from './turns/draft.js';
import { synthesisTurn } from './turns/synthesis.js';
import { verify, verifyDocument } from './verify.js';

export interface Decide extends DefinedProtocol<
  typeof decideMachine,
  AnyDecideOptions,
  DecideResult,
  Awaited<ReturnType<typeof prepare>>
> {
  /** With a list of options or with `choices`, the result's `choice` is typed by their ids. */
  <TId extends string>(options: ChoiceOptions<TId>): Promise<ChoiceResult<TId>>;
}

/**
 * Has two or more peers choose among documented options. It resolves to a decision whether or not
 * they agree: only the status `converged` means that every peer endorsed the text. It pauses when
 * an agent fails, a budget is spent or a turn must be handed in.
 */
export const decide = defineProtocol({
  name: 'decide',
  version: 1,
  machine: decideMachine,
  turns: { draft: draftTurn, synthesis: synthesisTurn },
  options: OPTIONS,
  prepare,
  load,
  phase: (snapshot) => ({ phase: phaseOf(snapshot), round: snapshot.context.round }),
  announce: ({ input: { shown, settings } }) => ({
    options_file: shown.optionsPath,
    iteration_mode: settings.iteration,
  }),
  async documents(scope, pause) {
    const decided = pause ? undefined : (await followRun(scope)).decided;
    return decided ? [{ text: renderDecision(decided), isOutput: true }] : [];
  },
  concludesAt: (_pause, { snapshot }) => snapshot.hasTag('waiting'),
  result,
  subject: ({ ports, texts }) => texts.get(ports.input.settings.options),
  digest,
  verify,
  verifyDocument,
}) as Decide;

/** What `decide` would do with these options. It checks them, calls nobody and writes nothing. */
export async function planDecide(options: AnyDecideOptions): Promise<DecidePlan> {
  const { forecast, warnings } = await decide.prepare(options);
  const short =
    forecast.maxRounds < 2 ? ['In one round no text is reviewed, so the peers cannot agree.'] : [];
  return { ...forecast, warnings: [...warnings, ...short] };
}

function load({ input: { settings }, inputHash }: DecidePorts) {
  if (inputHash === undefined || inputHash === sha256(JSON.stringify(settings))) return settings;
  throw new PlenumError('RECORD_INVALID', "The run's settings were changed after it started.", {
    next: 'Restore its manifest.json, or start a new run.',
  });
}
