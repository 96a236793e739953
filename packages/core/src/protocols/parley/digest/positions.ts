import { plural } from '../../../documents/text.js';
import type { Digest, GridRow, Objection, Stance } from '../../../engine/digest.js';
import { saysNothing } from '../artifacts/findings.js';
import { signoffNotes } from '../outcome.js';
import { reviewOf } from '../reading/build.js';
import { positionOf } from '../reading/design.js';
import { sectionOf, type IdeaFile } from '../reading/folder.js';
import type { Idea } from '../reading/idea.js';
import { PLAN_ROUND, type Verdict } from '../record.js';
import { isBlocked, roundsOf, type Signing } from './signings.js';

const SIGNOFFS: Record<Verdict, Stance> = {
  accept: { label: 'accepts', tone: 'for' },
  reserve: { label: 'reserves', tone: 'reserved' },
  block: { label: 'blocks', tone: 'against' },
};

/** Each round, followed by the signoffs on any draft that came of it. */
export function gridOf(idea: Idea, signings: readonly Signing[]): Digest['grid'] {
  const speakers = [...idea.record.policy.participants];
  const rows = (['design', 'review'] as const).flatMap((stage) => {
    const isDesign = stage === 'design';
    const row = (title: string, stanceOf: (agent: string) => Stance | undefined): GridRow => ({
      stage: isDesign ? 'Design' : 'Review',
      title,
      stances: speakers.map(stanceOf),
    });
    return roundsOf(idea, signings, stage).flatMap(({ round, written, drafts }) => {
      const filed = row(`Round ${round}`, (agent) => {
        const file = idea.folder.roundFile(stage, round, agent);
        return (
          file && {
            ...(isDesign ? designStance(file, round) : reviewStance(file)),
            artifact: file.path,
          }
        );
      });
      const signoffs = drafts.map(({ signed }) =>
        row(round === PLAN_ROUND ? "Signoff on the user's plan" : 'Signoff', (agent) => {
          const signoff = signed.valid.find((it) => it.agent === agent);
          return signoff && { ...SIGNOFFS[signoff.verdict], artifact: signed.file.path };
        }),
      );
      return written ? [filed, ...signoffs] : signoffs;
    });
  });
  return { speakers, rows };
}

/**
 * `dissent` is what stands against each stage's last draft, or was objected since. `earlier` is
 * what was said against older drafts.
 */
export function objectionsOf(
  idea: Idea,
  signings: readonly Signing[],
): Pick<Digest, 'dissent' | 'earlier'> {
  const design = roundsOf(idea, signings, 'design');
  const review = roundsOf(idea, signings, 'review');
  const standing = [
    // A blocked draft is archived at once, but the block stands until a new round answers it.
    idea.draft ?? design.at(-1)?.drafts.findLast(isBlocked)?.signed,
    idea.reviewConsensus ?? review.at(-1)?.drafts.at(-1)?.signed,
  ].map((signed) => signed?.file.path);
  const stands = ({ signed }: Signing): boolean => standing.includes(signed.file.path);
  const isDebated = design.at(-1)?.drafts.length === 0 && idea.record.design.final === undefined;
  const rounds = isDebated ? design.map(({ round }) => round) : [];
  return {
    dissent: [...signings.filter(stands).flatMap(signedAgainst), ...openObjections(idea, rounds)],
    earlier: signings.filter((signing) => !stands(signing)).flatMap(signedAgainst),
  };
}

function signedAgainst({ stage, round, signed }: Signing): Objection[] {
  const what = round === PLAN_ROUND ? "the user's plan" : `${stage} round ${round}`;
  return signed.valid
    .filter(({ verdict }) => verdict !== 'accept')
    .map(({ agent, verdict, text }) => ({
      who: agent,
      label: `${SIGNOFFS[verdict].label}, ${what}`,
      tone: SIGNOFFS[verdict].tone,
      text: signoffNotes(text),
      artifact: signed.file.path,
    }));
}

/** The participants whose last file in these rounds declares an objection. */
function openObjections({ folder, record }: Idea, rounds: readonly number[]): Objection[] {
  return record.policy.participants.flatMap((who) => {
    const round = rounds.findLast((it) => folder.roundFile('design', it, who)) ?? 1;
    const file = folder.roundFile('design', round, who);
    if (!file || !positionOf(file, round).objects) return [];
    const concerns = sectionOf(file, 'New concerns');
    const text = concerns && !saysNothing(concerns) ? concerns : 'Its responses give the reasons.';
    return [{ who, label: `objects, round ${round}`, tone: 'against', text, artifact: file.path }];
  });
}

function designStance(file: IdeaFile, round: number): Stance {
  if (round === 1) return { label: 'analysis', tone: 'neutral' };
  if (!file.document.fields.has('objections')) return { label: 'responds', tone: 'neutral' };
  return positionOf(file, round).objects
    ? { label: 'objects', tone: 'against' }
    : { label: 'no objection', tone: 'for' };
}

/** A review is shown as neutral: the reviewer takes a position only in the signoff. */
function reviewStance(file: IdeaFile): Stance {
  const { findings } = reviewOf(file);
  return { label: findings === 0 ? 'no findings' : plural(findings, 'finding'), tone: 'neutral' };
}
