import path from 'node:path';
import { amend, ideaWarnings, inlineText, outcomeOf, parleyProtocol, readIdea } from '@plenum/core';
import { publishHeld, strandedBy, takeDirections } from '@plenum/core';
import { refuseUnrunnable, RunState, settleInbox, startEdit } from '@plenum/core';
import type {
  Agent,
  Amendment,
  IdeaOutcome,
  Journal,
  ParleyPorts,
  ParleySnapshot,
} from '@plenum/core';
import type { Publication } from '@plenum/core';
import { projectWorkspace } from '../../workspaces/project-workspace.js';
import type { Conclusion, RunPlan } from '../conduct.js';
import { placeOf, portsOf } from './deck.js';
import { forgeSitting, refuseForgeOptions, type IdeaRun } from './forge.js';
import type { DeckOptions } from './options.js';
import { trusting } from './trusting.js';

export interface IdeaPlanOptions extends DeckOptions {
  agents: readonly Agent[];
  journal?: Journal;
  amendment?: Omit<Amendment, 'agents'>;
  /** Writes to the deck under the lock, before the idea is read: its kickoff, or the user's word. */
  first?: (run: IdeaRun) => Promise<void>;
}

export function planIdea(
  slug: string,
  options: IdeaPlanOptions,
): RunPlan<ParleySnapshot, ParleyPorts, IdeaOutcome> {
  const { cwd, env = process.env, signal, agents } = options;
  const given = portsOf(slug, options);
  const lender = options.workspace ?? projectWorkspace({ root: cwd, env, signal });
  const { codebase, workspace } = trusting(slug, { ...given, workspace: lender }, options.trust);
  const ports = { ...given, codebase };
  const forge = forgeSitting();
  return {
    protocol: parleyProtocol,
    ports,
    agents,
    place: placeOf(slug, options),
    workspace,
    announcement: { slug },
    async open(run, { only, resumes = !only }) {
      refuseForgeOptions(ports.transport, { ...options.amendment });
      await ports.transport.open(slug);
      await options.first?.(run);
      await prepare(run, resumes ? { ...options.amendment, agents } : undefined);
      await forge.open(run, options.amendment?.merge);
    },
    close: (run) => forge.close(run).finally(() => ports.transport.close(slug)),
    concludesAt: ({ pause }, run) => forge.isLeftToPerson(run, pause),
    async conclude(_outcome, run) {
      const idea = readIdea(slug, await ports.transport.read(slug));
      return forge.conclude(run, idea, conclusionOf(outcomeOf(idea), cwd));
    },
  };
}

/** Takes in what happened since the last sitting. Only a real resume brings an amendment. */
async function prepare(run: IdeaRun, amendment: Amendment | undefined): Promise<void> {
  let state = await RunState.restore(run);
  let edit = await startEdit(run.ports, state.now());
  if (state.snapshot.status === 'done' && amendment?.until === undefined) return;
  const publish = async (publication: Publication | undefined): Promise<void> => {
    if (!publication) return;
    await run.ports.transport.publish(publication);
    state = await RunState.restore(run);
    edit = await startEdit(run.ports, state.now());
  };

  await publish(takeDirections(edit));
  if (amendment) {
    refuseUnrunnable(edit.idea);
    const { idea } = state.snapshot.context;
    let change = amend(edit, idea, amendment);
    const stranded = change ? await strandedBy(change, state) : [];
    if (stranded.length > 0) {
      // First, so that no crash can come between the amendment and the work that it would lose.
      await publishHeld(state.scope(), stranded);
      change = amend(await startEdit(run.ports, state.now()), idea, amendment);
    }
    await publish(change);
    for (const message of ideaWarnings(edit.idea)) state.emit({ event: 'warning', message });
  }
  await publish(settleInbox(edit, state, amendment !== undefined));
}

function conclusionOf(outcome: IdeaOutcome, root: string | undefined): Conclusion<IdeaOutcome> {
  const { slug, branch, commit, reservations, followUps } = outcome;
  const lines = [
    describe(outcome),
    ...reservations.map(({ agent, text }) => `- Reservation of ${agent}: ${inlineText(text)}`),
    ...followUps.map((item) => `- Deferred: ${inlineText(item)}`),
  ];
  return {
    result: outcome,
    outputPath: root === undefined ? null : path.resolve(root, outcome.document),
    report: {
      slug,
      branch,
      commit,
      reservations,
      summary: lines.join('\n'),
      next: nextStep(outcome),
    },
  };
}

function describe({ status, slug, branch, checks, supersededBy }: IdeaOutcome): string {
  if (status === 'abandoned') return `${slug} is abandoned.`;
  if (supersededBy !== null) return `${slug} is superseded by ${supersededBy}.`;
  if (status === 'final') return `The design of ${slug} is final.`;
  const checked =
    checks.length > 0 ? `, where ${checks.map((it) => `\`${it}\``).join(' and ')} passed` : '';
  return `${slug} is complete on ${branch ?? 'no branch'}${checked}.${checks.length > 0 ? '' : ' No checks were run.'}`;
}

function nextStep({ status, slug, branch, supersededBy }: IdeaOutcome): string | undefined {
  if (supersededBy !== null) return `Run \`plenum resume ${supersededBy}\`.`;
  if (status === 'final') return `To build it, run \`plenum resume ${slug} --until complete\`.`;
  return status === 'complete' && branch
    ? `Look it over, then run \`git merge ${branch}\`.`
    : undefined;
}
