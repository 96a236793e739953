import type { Launcher } from '../../../engine/launcher.js';
import type { Scope } from '../../../engine/protocol.js';
import type { TurnDefinition, TurnSpec } from '../../../engine/turn-definition.js';
import type { ParleyContext } from '../machine/context.js';
import type { ParleyTurn } from '../machine/tasks.js';
import type { ParleyPorts } from '../ports.js';
import { loadIdea, type Idea } from '../reading/idea.js';
import { entryOf, type IdeaRecord } from '../record.js';
import { refuse } from '../refuse.js';
import { describeHandEdits } from '../verify/hand-edits.js';

export type ParleyScope = Scope<ParleyContext, ParleyPorts>;

/** Who is to deliver, and into what idea. A validator needs no more. */
export interface AuthorContext {
  idea: Idea;
  /** Includes the turns that are held back, which `idea` does not show. */
  record: IdeaRecord;
  agent: string;
  today: string;
}

export interface TurnContext extends AuthorContext {
  scope: ParleyScope;
  delivery: Launcher['delivery'];
  launch?: Pick<Launcher, 'model' | 'effort'> & { timeoutMs?: number };
}

/** A turn is planned from the published deck alone, so nothing that is held back can reach it. */
export function defineTurn(
  plan: (context: TurnContext) => TurnSpec | Promise<TurnSpec>,
): TurnDefinition<ParleyContext, ParleyPorts, ParleyTurn, never> {
  return async ({ agent, kind }, scope, delivery, launch) => {
    const idea = await loadIdea(scope.ports);
    const signed = entryOf({ signoff: idea.draft, 'review-signoff': idea.reviewConsensus }, kind);
    const edits = await describeHandEdits(idea, scope.ports, signed?.file.path);
    if (edits) refuse('RECORD_EDITED', edits.message, edits.next);
    const today = scope.now().slice(0, 10);
    // The cast is safe: each validator is typed by `TurnValues`.
    return plan({
      idea,
      record: scope.context.idea,
      agent,
      today,
      scope,
      delivery,
      launch,
    }) as never;
  };
}
