import type { ChecksTask, TurnTask } from '../../../engine/task.js';
import { entryOf, missingFrom, type IdeaRecord } from '../record.js';
import {
  drafterOf,
  goalCheckerOf,
  implementerOf,
  reviewersOf,
  reviewSignersOf,
  translatorOf,
} from '../roles.js';
import type { TurnKind } from './facts.js';

// Who owes which turn in each step. Every id names the hash or commit that the turn judges.

export type ParleyTurn = TurnTask<TurnKind>;

export function translationTurn(idea: IdeaRecord): ParleyTurn[] {
  return turns(idea, 'translation', [translatorOf(idea)], idea.design.round, idea.task);
}

export function roundTurns(idea: IdeaRecord): ParleyTurn[] {
  const { round, filed } = idea.design;
  const owing = missingFrom(filed, idea.policy.participants);
  return turns(idea, round === 1 ? 'analysis' : 'cross-review', owing, round, idea.task);
}

export function observationTurns(idea: IdeaRecord): ParleyTurn[] {
  const { round, observed } = idea.design;
  const owing = idea.policy.observers.filter((id) => entryOf(observed, id) !== round);
  return turns(idea, 'observation', owing, round, idea.task);
}

export function consensusTurn(idea: IdeaRecord): ParleyTurn[] {
  return turns(idea, 'consensus', [drafterOf(idea)], idea.design.round, idea.task);
}

export function signoffTurns(idea: IdeaRecord): ParleyTurn[] {
  const { round, draft } = idea.design;
  const owing = missingFrom(draft?.signoffs ?? {}, idea.policy.participants);
  return turns(idea, 'signoff', owing, round, draft?.hash);
}

export function finalTurn(idea: IdeaRecord): ParleyTurn[] {
  return turns(idea, 'final', [drafterOf(idea)], idea.design.round, idea.design.draft?.hash);
}

/** The implementation, or a repair of whatever was delivered last. */
export function codeTurn(idea: IdeaRecord): ParleyTurn[] {
  const { design, build } = idea;
  const implementer = [implementerOf(idea)];
  return build.fixUps === 0
    ? turns(idea, 'implement', implementer, design.round, design.final, build.deliveries)
    : turns(idea, 'fix-up', implementer, build.round - 1, build.commit, build.deliveries);
}

export function reviewTurns(idea: IdeaRecord): ParleyTurn[] {
  const { round, reviews, commit } = idea.build;
  return turns(idea, 'review', missingFrom(reviews, reviewersOf(idea)), round, commit);
}

export function reviewConsensusTurn(idea: IdeaRecord): ParleyTurn[] {
  const { round, commit } = idea.build;
  return turns(idea, 'review-consensus', [implementerOf(idea)], round, commit);
}

export function reviewSignoffTurns(idea: IdeaRecord): ParleyTurn[] {
  const { round, consensus } = idea.build;
  const owing = missingFrom(consensus?.signoffs ?? {}, reviewSignersOf(idea));
  return turns(idea, 'review-signoff', owing, round, consensus?.hash);
}

export function fixUpTurn(idea: IdeaRecord): ParleyTurn[] {
  const { round, consensus, deliveries } = idea.build;
  return turns(idea, 'fix-up', [implementerOf(idea)], round, consensus?.hash, deliveries);
}

export function goalCheckTurn(idea: IdeaRecord): ParleyTurn[] {
  return turns(idea, 'goal-check', [goalCheckerOf(idea)], idea.build.round, idea.build.commit);
}

export function checksTask({ policy, build }: IdeaRecord): ChecksTask {
  const { commit = '', deliveries } = build;
  const id = `checks:${short(commit)}:${deliveries}:${short(policy.checks)}`;
  return { type: 'checks', id, commit };
}

function turns(
  idea: IdeaRecord,
  kind: TurnKind,
  agents: readonly string[],
  round: number,
  judged: string | undefined,
  delivery = 0,
): ParleyTurn[] {
  return agents.map((agent) => {
    const deferrals = entryOf(idea.deferrals, agent) ?? 0;
    const again = delivery + deferrals > 0 ? `:${delivery}.${deferrals}` : '';
    const id = `${kind}:${round}:${agent}:${short(judged)}${again}`;
    const problems = entryOf(idea.sentBack, agent);
    return { type: 'turn', id, kind, agent, round, ...(problems && { problems }) };
  });
}

const short = (hash = ''): string => hash.slice(0, 12);
