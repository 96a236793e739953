import { inlineText } from '../../../documents/inline-text.js';
import { plural } from '../../../documents/text.js';
import { callsIn } from '../../../engine/digest.js';
import type { Artifact, Digest, DigestCall, Moment } from '../../../engine/digest.js';
import type { Fact } from '../../../engine/fact.js';
import { dotted } from '../../../engine/replay-path.js';
import type { RunState } from '../../../engine/run-state.js';
import { cautionsOf, type Receipt } from '../artifacts/receipts.js';
import { guards } from '../machine/guards.js';
import { parleyMachine, type ParleySnapshot } from '../machine/machine.js';
import { outcomeOf, type IdeaOutcome } from '../outcome.js';
import { FINAL, INBOX, REPORT } from '../paths.js';
import type { ParleyPorts } from '../ports.js';
import { loadScreened } from '../reading/by-hand.js';
import { UNRECORDED } from '../reading/build.js';
import { sectionOf, subjectOf } from '../reading/folder.js';
import type { Idea } from '../reading/idea.js';
import { callsNotIn, ideaStatus } from '../status.js';
import { findingsOfRound } from '../reading/open-findings.js';
import { pathOf } from './path.js';
import { gridOf, objectionsOf } from './positions.js';
import { roundsOf, signingsOf } from './signings.js';

const ASIDE = [
  'resuming',
  'candidate',
  'staffing',
  'solo',
  'abandoning',
  'abandoned',
  'designed',
  'landingDesign',
  'landing',
];

const USER_PLAN = {
  draft: 'The user wrote the plan. No round has examined it.',
  final: 'The user wrote the plan. The participants signed it, and held no round of their own.',
  reopened: "The user's own plan was sent back. Every round started from it and its signoffs.",
};

/**
 * An idea's digest. It shows only published files, so an open round stays sealed. It advances
 * `state`, so do not reuse that.
 */
export async function digestIdea(state: RunState<ParleySnapshot, ParleyPorts>): Promise<Digest> {
  const idea = await loadScreened(state.run.ports);
  const [current = ''] = dotted(state.snapshot.value).split('.');
  const finished = state.snapshot.status === 'done';
  const { unattested, amendments, userPlan } = ideaStatus(idea, state);
  const outcome = outcomeOf(idea);
  const signings = signingsOf(idea);
  const { dissent, earlier } = objectionsOf(idea, signings);
  const deferred = outcome.followUps.map(
    (text) => ({ who: 'review', label: 'deferred', tone: 'neutral', text }) as const,
  );
  const byHand = `${plural(unattested.length, 'file or signoff has', 'files and signoffs have')} no receipt, so no time, model or cost is on record for ${unattested.length === 1 ? 'it' : 'them'}.`;
  return {
    subject: subjectOf(idea.folder),
    outcome: finished ? describe(outcome) : undefined,
    substance: planOf(idea),
    dissent: [...dissent, ...deferred],
    earlier,
    caveats: [
      ...(userPlan ? [USER_PLAN[userPlan]] : []),
      ...cautionsOf(idea.folder.receipts),
      ...amendments.map((it) => `Changed by the user: ${it}`),
      ...(unattested.length > 0 ? [byHand] : []),
    ],
    chart: {
      machine: parleyMachine,
      depth: 1,
      path: pathOf(idea, signings, current),
      aside: ASIDE,
    },
    calls: callsOf(idea, state.facts),
    moments: idea.folder.receipts.flatMap(momentOf),
    grid: gridOf(idea, signings),
    reviews: roundsOf(idea, signings, 'review')
      .filter(({ written }) => written)
      .map(({ round }) => ({
        round,
        findings: findingsOfRound(idea.folder, round).map(({ severity, title, reviewer }) => {
          const artifact = idea.folder.roundFile('review', round, reviewer)?.path;
          return { severity, title, reviewer, artifact };
        }),
      })),
    artifacts: artifactsOf(idea),
  };
}

function describe(outcome: IdeaOutcome): Digest['outcome'] {
  const { status, branch, commit, checks, supersededBy } = outcome;
  if (status === 'abandoned') {
    return { label: 'Abandoned', tone: 'against', summary: 'The idea was closed unfinished.' };
  }
  if (supersededBy !== null) {
    const summary = `The idea goes on as ${inlineText(supersededBy)}.`;
    return { label: 'Superseded', tone: 'neutral', summary };
  }
  if (status === 'final') {
    return { label: 'Design final', tone: 'for', summary: 'The idea ended with its design.' };
  }
  const at = commit === null || commit === UNRECORDED ? '' : ` at \`${commit.slice(0, 7)}\``;
  const passed = checks.map((command) => `\`\` ${command} \`\``).join(' and ');
  const summary = passed
    ? `Built on \`${branch ?? ''}\`${at}, where ${passed} passed.`
    : `Built${at}. No run of checks is on record.`;
  return { label: 'Complete', tone: 'for', summary };
}

function planOf(idea: Idea): Digest['substance'] {
  const own = guards.onUserPlan(idea.record) && sectionOf(idea.draft?.file, 'Final plan');
  if (own) return { title: "The user's own plan", text: own };
  const isFinal = idea.record.design.final !== undefined;
  const plan = isFinal ? sectionOf(idea.folder.file(FINAL), 'Final plan') : undefined;
  if (plan) return { title: 'The final plan', text: plan };
  const draft = sectionOf(idea.draft?.file, 'Agreed decisions');
  return draft ? { title: 'The latest consensus draft', text: draft } : undefined;
}

function callsOf(idea: Idea, facts: readonly Fact[]): DigestCall[] {
  const elsewhere = callsNotIn(facts, idea).map(({ task, at, call, receipt }) => {
    const { kind, round } = 'kind' in receipt ? receipt : { kind: 'question', round: 0 };
    const counts = receipt.type !== 'calls' && receipt.calls.at(-1)?.endedAt === at;
    const failure = counts ? undefined : 'it was not accepted';
    return { ...call, task, at, agent: receipt.agent, kind, round, failure };
  });
  return [...elsewhere, ...callsIn(facts)];
}

function momentOf(receipt: Receipt): Moment[] {
  const { at } = receipt;
  if (receipt.type === 'checks') {
    const label = `${receipt.passed ? 'passed' : 'failed'} on ${receipt.commit.slice(0, 7)}`;
    return [{ at, who: 'checks', label, tone: receipt.passed ? 'for' : 'against' }];
  }
  if (receipt.type !== 'ruling') return [];
  const { topic, choice, by, text } = receipt;
  const label = `${topic}: ${choice}, by ${by}${text ? `. ${text}` : ''}`;
  return [{ at, who: 'user', label, tone: 'neutral' }];
}

function artifactsOf({ folder, ownNotes, deck }: Idea): Artifact[] {
  const groups = ['Outcome', 'Design', 'Review'] as const;
  const groupOf = (name: string) =>
    [FINAL, REPORT].includes(name) ? groups[0] : /^review\//i.test(name) ? groups[2] : groups[1];
  // The consensus of a stage comes after its rounds.
  const order = (name: string): string => name.replace(/consensus\.md$/i, '~');
  const files = [...folder.texts]
    .filter(([name]) => /\.md$/i.test(name))
    .sort(([a], [b]) => (order(a) < order(b) ? -1 : 1))
    .map(([name, text]) => ({ name, text, group: groupOf(name) }));
  const inbox = ownNotes
    .map(({ name }) => `${INBOX}/${name}`)
    .map((name) => ({ name, text: deck.texts.get(name) ?? '', group: 'Inbox' }));
  return [...groups.flatMap((group) => files.filter((file) => file.group === group)), ...inbox];
}
