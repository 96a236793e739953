import { frame, paragraphs } from '../../../documents/framing.js';
import { rotate } from '../../../documents/shuffle.js';
import type { Launcher } from '../../../engine/launcher.js';
import type { TurnTask } from '../../../engine/task.js';
import type { TurnSpec } from '../../../engine/turn-definition.js';
import { choiceIn } from '../choices.js';
import type { DecideContext, DraftValue } from '../context.js';
import { lastSynthesis, listed, sharedMaterial, statements, TURN_TIMEOUT_MS } from './material.js';
import type { TurnScope } from './material.js';
import { distinct, verdictReply } from './replies.js';
import type { Shape as RawVerdict } from './verdict.generated.js';

const FIRST_DRAFT = {
  independent_draft:
    'Write your own decision document. You see no other draft, so work from the options ' +
    'themselves, and test your choice against the best case for its nearest rival.',
  shared_input:
    'Every peer starts from the options as a shared first draft. Rework them into a decision ' +
    'document, keeping their terms and their structure wherever those are sound.',
};

const RESEARCH =
  'Your working directory is a copy of the project. Read what bears on the choice, and cite ' +
  'the files that you rely on. Change nothing.';

/** A peer writes a first draft, or judges the text under review. */
export async function draftTurn(
  { agent }: TurnTask<'draft'>,
  scope: TurnScope,
  delivery: Launcher['delivery'],
): Promise<TurnSpec<DraftValue, RawVerdict>> {
  const { context } = scope;
  const { prompt, data, current } = await sharedMaterial(scope);
  const debate = await debateFor(agent, scope, current);
  return {
    prompt: paragraphs(
      prompt,
      debate.drafts.length > 0 && '# Other drafts on the table',
      ...debate.drafts.map((draft) => (draft === current ? false : frame('draft', draft))),
      listed('# Reasons given last time', 'reasons', debate.reasons),
      listed('# Open disagreements', 'disagreements', debate.disagreements),
      listed('# Your own objections last time', 'objections', debate.concerns),
      '# Your turn',
      context.research && delivery === 'workspace' && RESEARCH,
      current === undefined ? firstDraft(context) : review(context),
      context.choices && askForChoice(current),
    ),
    data: { ...data, ...debate },
    access: 'read',
    view: { source: { type: context.research ? 'project' : 'empty' } },
    timeoutMs: TURN_TIMEOUT_MS,
    ...verdictReply(scope, current),
  };
}

/** What the others have said: without names or verdicts, and in another order for each reader. */
async function debateFor(reader: string, scope: TurnScope, current: string | undefined) {
  const { iteration, peers, round, unsealed } = scope.context;
  const said = await statements(scope, rotate(unsealed, peers.indexOf(reader) + round));
  const others = said.filter(({ position }) => position.peer !== reader);
  const own = said.find(({ position }) => position.peer === reader);
  const synthesis = await lastSynthesis(scope);
  const drafts = new Set(said.flatMap(({ draft }) => draft ?? []));
  return {
    drafts: iteration === 'parallel_revision' && current !== undefined ? [...drafts] : [],
    reasons: distinct([
      synthesis?.synthesis_reasoning ?? '',
      // A synthesis replaces the peers' own reasoning, except that of a peer at an impasse.
      ...others
        .filter(({ position }) => !synthesis || position.verdict === 'IMPASSE')
        .map(({ reasoning }) => reasoning),
    ]),
    disagreements: distinct([
      ...(synthesis?.unresolved_disagreements ?? []),
      ...others.flatMap(({ concerns }) => concerns),
    ]),
    concerns: own?.concerns ?? [],
  };
}

function firstDraft({ coldStart }: DecideContext): string {
  return `${FIRST_DRAFT[coldStart]}

- "reasoning": what tipped the choice, in a few sentences.
- "verdict": "REVISE", which here means that you offer a draft. Say "IMPASSE" only if no \
responsible choice can be made from this material, and say what is missing.
- "proposed_artifact": the whole document.
- "concerns": risks that the person must know of and that your draft does not remove, one \
sentence each. [] if there are none.`;
}

function askForChoice(current: string | undefined): string {
  const own = `- "choice": the id that you choose. If none will do, say "IMPASSE" and give null.`;
  if (current === undefined) return own;
  return `${own} The text under review chooses ${JSON.stringify(choiceIn(current))}, and to \
endorse it is to choose that. If you choose another, or if its Recommendation argues for another, \
do not endorse it.`;
}

function review({ iteration }: DecideContext): string {
  const alternates = iteration === 'alternating';
  const synonym = alternates ? '' : ' "ACCEPT_PEER" means the same.';
  return `Judge the text under review on its merits, whoever may have written it. The test: would \
the person act rightly on it? First look for the strongest reason why they would not.

- "reasoning": a few sentences. If your view has moved, name the fact or argument that moved it. \
That others disagree with you is not one.
- "verdict", one of:
  - "${alternates ? 'ACCEPT' : 'CONVERGED'}": you endorse the text under review exactly as it \
stands.${synonym} Say this whenever its recommendation is right and nothing in it misleads, even \
if you would have worded it otherwise. Any edit sends it back to every peer.
  - "REVISE": the recommendation is wrong, a claim is false, or something is missing that would \
change what the person does. Change only that. Wording, order and emphasis are no grounds.
  - "IMPASSE": you have weighed the other side, cannot endorse its choice, and only the person can \
settle it. This ends the debate, so name the question that they must answer.
- "proposed_artifact": with "REVISE", the whole revised document. Otherwise "".
- "concerns": every objection that you still hold to this text, one sentence each: where you would \
have decided otherwise, or what it fails to tell the person. They are printed as your dissent, also \
if you endorse, so a risk that the text already states does not belong here. Repeat an earlier \
objection to keep it. [] if there are none.`;
}
