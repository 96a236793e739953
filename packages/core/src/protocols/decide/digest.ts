import { paragraphs } from '../../documents/framing.js';
import { inlineText } from '../../documents/inline-text.js';
import type { Artifact, Digest, GridRow, Objection, Stance, Tone } from '../../engine/digest.js';
import { replayPath } from '../../engine/replay-path.js';
import { disagreementsOf, isUnanimous, objectionsOf, positionsOf } from './decision.js';
import { describeOutcome, disclosures, renderDecision } from './document/render.js';
import type { Decided } from './document/summary-blocks.js';
import type { FollowedLog } from './follow-log.js';
import type { DecideScope, Entry } from './record.js';
import { followRun } from './result.js';

type TurnEntry = Exclude<Entry, { kind: 'intervention' }>;

export async function digest(scope: DecideScope): Promise<Partial<Digest>> {
  const { snapshot, counted, texts } = scope;
  const { settings } = scope.ports.input;
  const { record, log, decided } = await followRun(scope);
  const turns = record.entries.filter((entry) => entry.kind !== 'intervention');
  const options = await texts.get(settings.options);
  const paper = (name: string, text: string): Artifact => ({ name, text, group: 'Papers' });
  const recommendation = decided?.decision.recommendation;
  const title = decided?.decision.chosenBy ? 'Recommendation' : 'The latest recommendation';
  return {
    outcome: decided && outcomeOf(decided),
    substance: recommendation ? { title, text: recommendation } : undefined,
    dissent: dissentOf(log),
    earlier: earlierObjections(turns),
    caveats: disclosures(record),
    chart: {
      machine: snapshot.machine,
      depth: 2,
      path: replayPath(snapshot.machine, settings, counted),
      aside: ['deliberating.takingTurns', 'deliberating.drafting', 'deliberating.synthesizing'],
    },
    grid: { speakers: settings.peers, rows: rowsOf(turns, settings.peers) },
    artifacts: [
      ...(decided ? [paper('The decision document', renderDecision(decided))] : []),
      paper('The options', options),
      ...turns.map(artifactOf),
    ],
  };
}

function outcomeOf(decided: Decided) {
  const { decision } = decided;
  // The report shows its own label, so the opening words in bold are cut.
  const summary = describeOutcome(decided).replace(/^\*\*.+?\*\* (.)/, (_, first: string) =>
    first.toUpperCase(),
  );
  if (isUnanimous(decision)) return { label: 'Converged', tone: 'for', summary } as const;
  const label = decision.status === 'converged' ? 'Not unanimous' : 'Not converged';
  return { label, tone: decision.chosenBy ? 'reserved' : 'against', summary } as const;
}

function dissentOf(log: FollowedLog): Objection[] {
  return [
    ...disagreementsOf(log).map((text): Objection => ({
      who: 'synthesis',
      label: 'unresolved',
      tone: 'against',
      text: inlineText(text),
    })),
    ...positionsOf(log).flatMap((position) => {
      const { peer, verdict, round, reasoning } = position;
      const objections = objectionsOf(position);
      const endorses = toneOf(verdict, round) === 'for';
      // A peer that wants another text dissents, whether or not it lists a concern.
      const reasons = endorses || objections.length > 0 ? objections : [reasoning];
      return reasons.map((text): Objection => ({
        who: peer,
        label: endorses ? 'concern' : wordOf(verdict),
        tone: endorses ? 'reserved' : 'against',
        text: inlineText(text),
        artifact: nameOf({ kind: 'draft', agent: peer, round }),
      }));
    }),
  ];
}

function earlierObjections(turns: readonly TurnEntry[]): Objection[] {
  return turns.flatMap((turn) => {
    const { kind, agent, round } = turn;
    const isLast = !turns.some((it) => it.kind === kind && it.agent === agent && it.round > round);
    if (kind !== 'draft' || isLast) return [];
    const tone = toneOf(turn.reply.verdict, round);
    if (tone === 'for' || tone === 'neutral') return [];
    const label = `${wordOf(turn.reply.verdict)}, round ${round}`;
    const text = inlineText(turn.reply.reasoning);
    return [{ who: agent, label, tone, text, artifact: nameOf(turn) }];
  });
}

function rowsOf(turns: readonly TurnEntry[], peers: readonly string[]): GridRow[] {
  const drafts = turns.filter((turn) => turn.kind === 'draft');
  return [...new Set(drafts.map(({ round }) => round))].map((round) => ({
    stage: 'Verdicts',
    title: `Round ${round}`,
    stances: peers.map((peer): Stance | undefined => {
      const turn = drafts.findLast((it) => it.round === round && it.agent === peer);
      if (!turn) return undefined;
      const tone = toneOf(turn.reply.verdict, round);
      const label = tone === 'neutral' ? 'drafts' : wordOf(turn.reply.verdict);
      const { choice } = turn.reply;
      return { label: choice ? `${label}: ${choice}` : label, tone, artifact: nameOf(turn) };
    }),
  }));
}

/** In round 1 a new text is a first draft, and no objection. */
function toneOf(verdict: string, round: number): Tone {
  if (verdict === 'IMPASSE') return 'against';
  if (verdict !== 'REVISE') return 'for';
  return round === 1 ? 'neutral' : 'reserved';
}

const wordOf = (verdict: string): string => verdict.toLowerCase().replace('_', ' ');

function nameOf({ kind, agent, round }: Pick<TurnEntry, 'kind' | 'agent' | 'round'>): string {
  return `Round ${round}: ${kind === 'draft' ? agent : `synthesis by ${agent}`}`;
}

function artifactOf(turn: TurnEntry): Artifact {
  const list = (label: string, items: readonly string[]): string[] =>
    items.map((item) => `**${label}:** ${inlineText(item)}`);
  const chosen = list('Choice', turn.reply.choice ? [turn.reply.choice] : []);
  const parts =
    turn.kind === 'draft'
      ? [
          ...list(turn.reply.verdict, [turn.reply.reasoning]),
          ...list('Critique', critiquesOf(turn.reply.critique)),
          ...list('Concern', turn.reply.concerns),
          turn.reply.proposed_artifact,
        ]
      : [
          ...list('Reasoning', [turn.reply.synthesis_reasoning]),
          ...list('Unresolved', turn.reply.unresolved_disagreements),
          turn.reply.synthesized_artifact,
        ];
  return { name: nameOf(turn), group: 'Turns', text: paragraphs(...chosen, ...parts) };
}

function critiquesOf(critique: string | Record<string, string | undefined> = {}): string[] {
  const texts = typeof critique === 'string' ? [critique] : Object.values(critique);
  return texts.flatMap((text) => (text ? [text] : []));
}
