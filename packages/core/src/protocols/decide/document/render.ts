import { paragraphs } from '../../../documents/framing.js';
import { oneLine, plural } from '../../../documents/text.js';
import { describeCost } from '../../../engine/usage.js';
import { disagreementsOf, isUnanimous, objectionsOf } from '../decision.js';
import type { Decision, PeerPosition } from '../decision.js';
import { CAUSES } from '../escalation.js';
import type { DecisionRecord } from '../record.js';
import { block, safeJson } from './blocks.js';
import { SECTIONS, shippedText } from './decision-text.js';
import { inert } from './inert.js';
import { logEntry, quoted } from './log.js';
import { resolutionOf, sectionStatusOf, type Decided, type Resolution } from './summary-blocks.js';

const FRONTMATTER = [
  'consensus_schema_version',
  'kind',
  'status',
  'choice',
  'iteration',
  'cold_start',
  'agency',
  'peers',
  'max_rounds',
  'options_path',
  'run_dir',
  'started_at',
  'ended_at',
  'wall_clock_ms',
] as const;

/** Words, paths and times that YAML reads as written. */
const PLAIN_YAML =
  /^(?!(?:true|false|null|yes|no|on|off)$)(?:(?:[a-z/]|\.\w+\/)[\w./-]*|[\d-]+T[\d:.]+Z)$/i;

const NO_TEXT = SECTIONS.map(
  (title) => `## ${title}\n\nNone. The peers stopped before there was a text.`,
).join('\n\n');

export function renderDecision(decided: Decided): string {
  const { decision, log } = decided;
  const resolution = resolutionOf(decided);
  return paragraphs(
    frontmatter(resolution),
    '# Consensus Decision',
    describeOutcome(decided),
    decision.text === null ? NO_TEXT : shippedText(decision.text),
    '## Dissent / Unresolved Disagreement',
    dissent(decided),
    ...(isUnanimous(decision) ? [] : decision.positions).map((position) =>
      lastPosition(position, decision),
    ),
    '## Resolution',
    summary(resolution),
    ...disclosures(decided.record),
    block('consensus-resolution', resolution),
    '## Deliberation Log',
    block('consensus-section-status', sectionStatusOf(decided, resolution)),
    ...log.steps.map(logEntry),
  );
}

/** Notes on a setup that is allowed, but makes an agreement worth less. */
export function disclosures({ settings, agents }: DecisionRecord): string[] {
  const { iteration, peers, synthesizer } = settings;
  const families = new Set(peers.map((peer) => agents.find(({ id }) => id === peer)?.family));
  const [family] = families;
  return [
    iteration === 'parallel_synthesized' &&
      peers.includes(synthesizer) &&
      `The synthesizer, ${synthesizer}, was also a peer, and may have favoured its own draft.`,
    families.size === 1 &&
      family !== undefined &&
      `All peers share one model family (${family}), so they may share its mistakes.`,
  ].filter((note) => note !== false);
}

function frontmatter(resolution: Resolution): string {
  const lines = FRONTMATTER.filter((key) => resolution[key] !== undefined).map((key) => {
    const value = resolution[key];
    const plain = typeof value === 'string' && PLAIN_YAML.test(value);
    return `${key}: ${plain ? value : safeJson(value)}`;
  });
  return ['---', ...lines, '---'].join('\n');
}

/** The first thing that a reader sees: how far the text below can be relied on. */
export function describeOutcome(decided: Decided): string {
  const { choice, positions } = decided.decision;
  if (choice === undefined) return agreement(decided);
  if (choice !== null) return `${agreement(decided)} The choice is \`${choice}\`.`;
  const last = positions.map((it) => `${it.peer} chose ${it.choice ? `\`${it.choice}\`` : 'none'}`);
  return `${agreement(decided)} There is no agreed choice. At their last turns, ${last.join(', ')}.`;
}

function agreement({ decision, log }: Decided): string {
  const { stop, peers } = log.snapshot.context;
  const { rounds, chosenBy, endorsedBy, text } = decision;
  if (!stop) {
    // Only a user's variant of the machine can converge without every peer.
    return isUnanimous(decision)
      ? `**Converged** in round ${rounds}: every peer endorsed the text below.`
      : `**Not unanimous** in round ${rounds}: ${endorsedBy.length} of ${peers.length} peers endorsed the text below.`;
  }
  const chosen = {
    peers: '',
    user: 'The user chose the text below.',
    host: 'The host chose the text below.',
    plenum: 'At maximum agency, Plenum chose the text below.',
    nobody: 'The text below is the latest, not a decision.',
  }[chosenBy ?? 'nobody'];
  const cause = `**Not converged** after round ${rounds}: ${CAUSES[stop.trigger]}.`;
  if (text === null) return cause;
  return `${cause} ${chosen} Endorsed by: ${endorsedBy.join(', ') || 'no peer'}.`;
}

function dissent({ decision, log }: Decided): string {
  const bullets = [
    ...disagreementsOf(log).map((text) => `- ${oneLine(text)} _(synthesis)_`),
    ...decision.positions.flatMap((position) =>
      objectionsOf(position).map((text) => `- ${oneLine(text)} _(${position.peer})_`),
    ),
  ];
  if (bullets.length > 0) return inert(bullets.join('\n'));
  return isUnanimous(decision)
    ? 'No peer holds an objection.'
    : 'The peers listed no objections, but they did not agree. Their positions follow.';
}

function lastPosition(position: PeerPosition, { text }: Decision): string {
  const { peer, letter, verdict, round, reasoning, draft } = position;
  return paragraphs(
    `### Last position of ${peer} (peer ${letter})`,
    `${verdict} in round ${round}:`,
    quoted(reasoning),
    draft !== null && (draft === text ? 'It last backed the text above.' : 'It last backed:'),
    draft !== null && draft !== text && quoted(draft),
  );
}

function summary(resolution: Resolution): string {
  const { usage } = resolution;
  const { known, unknownCalls: unseen } = describeCost(usage, (sum) => `$${sum.toFixed(4)}`);
  const besides = unseen > 0 ? `, and ${plural(unseen, 'call')} of unknown cost` : '';
  return Object.entries({
    Status: resolution.status,
    Mode: resolution.mode,
    Parallel: resolution.parallel,
    Iteration: resolution.iteration,
    'Cold start': resolution.cold_start,
    Agency: resolution.agency,
    Peers: resolution.peers.join(', '),
    Turns: `${resolution.total_turns} in ${plural(resolution.total_rounds, 'round')}`,
    Calls: `${resolution.peer_calls} peer, ${resolution.synthesis_calls} synthesis`,
    Cost: known ? known + besides : 'unknown',
  })
    .map(([name, value]) => `- ${name}: ${String(value)}`)
    .join('\n');
}
