import { userPlanIn, type Receipt, type TurnReceipt } from '../artifacts/receipts.js';
import { afterChecks, afterCode, afterDeferral } from '../machine/record-fact.js';
import { amended, ideaRecord, PLAN_ROUND, type IdeaInput, type IdeaRecord } from '../record.js';

/** What the receipts alone say of an idea, by the machine's own steps. The files add the rest. */
export function replayReceipts(receipts: readonly Receipt[]): IdeaRecord {
  const opened = ideaRecord(userPlanIn(receipts) && { design: { round: PLAN_ROUND } });
  return receipts.reduce((idea, receipt) => amended(idea, effectOf(idea, receipt)), opened);
}

function effectOf(idea: IdeaRecord, receipt: Receipt): IdeaInput {
  switch (receipt.type) {
    case 'kickoff':
      return receipt.translateTo ? { translateTo: receipt.translateTo } : {};
    case 'turn':
      return { attended: true, ...effectOfTurn(idea, receipt) };
    case 'deferral':
      return afterDeferral(idea, receipt.agent);
    case 'ruling':
      return { rulings: { ...idea.rulings, [receipt.topic]: receipt.choice } };
    case 'reopened': {
      const { stage, round, cause } = receipt;
      const closingReview = idea.build.closingReview || cause === 'strict-gate';
      return stage === 'design'
        ? { design: { round, openedBy: cause === 'user' ? cause : 'block' } }
        : { build: { round, closingReview } };
    }
    case 'begun':
      return { build: { implementer: receipt.implementer } };
    case 'adopted':
      return { build: { ...afterCode(idea, receipt.commit), empty: receipt.empty } };
    case 'checks':
      return afterChecks(idea, receipt);
    case 'closed':
      return receipt.status === 'final' ? { design: { concluded: true } } : {};
    default:
      return {};
  }
}

/** Hand-written files have no receipts, so a turn's round also shows how far those had got. */
function effectOfTurn(idea: IdeaRecord, turn: TurnReceipt): IdeaInput {
  const { design, build } = idea;
  const { kind, agent, round, cycle = 0 } = turn;
  const reached = round > design.round ? { round, openedBy: undefined } : {};
  switch (kind) {
    case 'translation':
      return { translateTo: undefined };
    case 'observation':
      return { design: { ...reached, observed: { ...design.observed, [agent]: round } } };
    case 'implement':
    case 'fix-up': {
      const isFixUp = cycle > build.fixUps;
      const before = isFixUp ? amended(idea, { build: { round, fixUps: cycle - 1 } }) : idea;
      const code = afterCode(before, turn.commit, { isFixUp, changed: !turn.unchanged });
      return { build: { ...code, implementer: agent } };
    }
    case 'review':
    case 'review-consensus':
    case 'review-signoff':
      return { build: { round: Math.max(build.round, round) } };
    case 'goal-check':
      return {};
    default:
      return { design: reached };
  }
}
