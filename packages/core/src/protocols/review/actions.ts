import type { CheckResult, UserDirected } from '../../engine/fact.js';
import { isWorse } from '../../findings/severity.js';
import type {
  Assignment,
  Evidence,
  Raised,
  ReviewContext,
  ReviewEvent,
  Tracked,
} from './context.js';
import { groupsOf } from './status.js';
import { checkTurns, partsOf, presentReviewers, reproductions } from './tasks.js';

// How facts change the context. No fact removes a finding.

export function record(context: ReviewContext, fact: ReviewEvent): Partial<ReviewContext> {
  const { findings } = context;
  switch (fact.type) {
    case 'turn.accepted': {
      const taken = [...context.taken, fact.task];
      const { agent } = fact;
      if (fact.kind === 'find') {
        const add = (known: Tracked[], raised: Raised) => [...known, track(raised, agent, known)];
        return { taken, findings: fact.value.findings.reduce(add, findings) };
      }
      const asked = checkTurns(context).find(({ id }) => id === fact.task)?.findings ?? [];
      const { verdicts, reasons } = fact.value;
      const judged = findings.map((finding) => {
        const verdict =
          asked.includes(finding.id) && verdicts.find((it) => it.finding === finding.id);
        return verdict
          ? { ...finding, verdicts: [...finding.verdicts, { ...verdict, agent, reasons }] }
          : finding;
      });
      return { taken, findings: judged };
    }
    case 'checks.ran': {
      const findingId = reproductions(context).find(({ id }) => id === fact.task)?.finding;
      const evidence = evidenceOf(fact.results);
      return { findings: findings.map((it) => (it.id === findingId ? { ...it, evidence } : it)) };
    }
    case 'user.directed':
      return amend(context, fact);
    case 'published':
      return { reports: context.reports + 1 };
    default:
      return {};
  }
}

/** Each reviewer checks what the others raised. A sole reviewer checks its own, in a fresh call. */
export function assignChecks(context: ReviewContext): Assignment[] {
  const present = presentReviewers(context);
  const open = context.findings.filter(({ dismissed }) => dismissed === undefined);
  const mayCheck = (agent: string, { earlier, raisedBy }: Tracked): boolean =>
    earlier === true || present.length === 1 || !raisedBy.includes(agent);
  return present.flatMap((agent) =>
    partsOf(context).flatMap((part) => {
      const findings = open
        .filter((it) => it.part === part && mayCheck(agent, it))
        .map(({ id }) => id);
      return findings.length > 0 ? [{ agent, part, findings: findings.sort() }] : [];
    }),
  );
}

function track(raised: Raised, agent: string, known: readonly Tracked[]): Tracked {
  let { id } = raised;
  for (let nth = 2; known.some((it) => it.id === id); nth++) id = `${raised.id}-${nth}`;
  // A finding that the user dismissed stays dismissed, unless it is raised with a worse severity.
  const { dismissed } =
    known.find(
      (it) =>
        it.identity === raised.identity &&
        it.dismissed !== undefined &&
        !isWorse(raised.severity, it.severity),
    ) ?? {};
  return {
    ...raised,
    id,
    raisedBy: [agent],
    verdicts: [],
    ...(dismissed !== undefined && { dismissed }),
  };
}

/** A command that did not start leaves no result, and one that timed out has no exit code. */
function evidenceOf(results: readonly CheckResult[]): Evidence {
  const [head, control] = ['head', 'control'].map((name) => results.find((it) => it.name === name));
  if (!head) return 'none';
  const fails = !head.passed && head.exitCode !== null;
  return fails && control?.passed === true ? 'reproduced' : 'not-reproduced';
}

function amend(
  context: ReviewContext,
  { task, text, amendment }: UserDirected,
): Partial<ReviewContext> {
  const { exclude, dismiss } = amendment ?? {};
  if (exclude !== undefined) return { missing: [...new Set([...context.missing, exclude])] };
  if (dismiss === undefined) return { directions: [...context.directions, task] };
  const group = groupsOf(context.findings).find((members) =>
    members.some(({ id }) => id === dismiss),
  );
  return {
    findings: context.findings.map((it) => (group?.includes(it) ? { ...it, dismissed: text } : it)),
    dismissals: context.dismissals + 1,
  };
}
