import type { Choice, QuestionTask } from '../../engine/task.js';
import type { DecideContext, Position, Stop, Trigger } from './context.js';
import type { Agency } from './settings.js';

/** Who says what happens next. The host is the agent or program that started the run. */
const ROUTES: Record<Trigger, Record<Agency, Stop['via']>> = {
  impasse: { minimal: 'user', moderate: 'user', maximum: 'user' },
  persistent_disagreement: { minimal: 'user', moderate: 'host', maximum: 'host' },
  oscillation: { minimal: 'user', moderate: 'user', maximum: 'host' },
  budget_exhausted: { minimal: 'user', moderate: 'user', maximum: 'auto' },
};

export const CAUSES: Record<Trigger, string> = {
  impasse: 'a peer declared an impasse',
  persistent_disagreement: 'the same disagreements outlasted three syntheses',
  oscillation: 'the text kept swinging between two versions',
  budget_exhausted: 'the rounds ran out',
};

export function stopFor(context: DecideContext, trigger: Trigger): Stop {
  const via = ROUTES[trigger][context.agency];
  if (via !== 'host') return { trigger, via };
  if (context.iteration === 'alternating') return { trigger, via: 'user' };
  return context.hostRuled.includes(trigger) ? promote({ trigger, via }) : { trigger, via };
}

export function promote({ trigger }: Stop): Stop {
  return { trigger, via: 'user', promotedFrom: 'host' };
}

/** `a` for the first peer, `b` for the second, and numbers once the alphabet ends. */
export function letterOf({ peers }: DecideContext, peer: string): string {
  const index = peers.indexOf(peer);
  return 'abcdefghijklmnopqrstuvwxyz'[index] ?? String(index + 1);
}

/** The position that the answer picked, if it picked one. */
export function picked(context: DecideContext): Position | undefined {
  return context.positions.find(({ peer }) => context.answer === `pick_${letterOf(context, peer)}`);
}

export function questionOf(context: DecideContext, { trigger, via }: Stop): QuestionTask {
  return {
    type: 'question',
    id: `escalation:${context.round}:${via}:${(context.current ?? context.options).slice(0, 16)}`,
    kind: 'escalation',
    topic: trigger,
    text: `The peers have not agreed after round ${context.round}: ${CAUSES[trigger]}.`,
    choices: choicesOf(context, via),
    // At maximum agency nobody has to answer: when the rounds run out, the latest text is the
    // decision.
    ...(via === 'auto' && { optional: true }),
    details: { decide_via: via },
  };
}

function choicesOf(context: DecideContext, via: Stop['via']): Choice[] {
  const picks = context.positions
    .filter(({ draft }) => draft !== null)
    .map(({ peer }) => ({
      id: `pick_${letterOf(context, peer)}`,
      meaning: `end with the text that ${peer} last backed`,
    }));
  return [
    { id: 'direct', meaning: 'give the peers direction, and go on', needsText: true },
    ...picks,
    { id: 'blend', meaning: 'ask the peers to combine their positions, and go on' },
    { id: 'extend_budget', meaning: `raise the round limit by ${context.maxRounds}, and go on` },
    { id: 'accept_impasse', meaning: 'end with the disagreement on record' },
    ...(via === 'host' ? [{ id: 'defer_to_user', meaning: 'leave this to the user' }] : []),
  ];
}
