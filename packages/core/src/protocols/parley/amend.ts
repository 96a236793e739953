import { listField, readDocument } from '../../documents/frontmatter.js';
import type { Agent } from '../../engine/launcher.js';
import type { RunChanges } from '../../runtime/run-handle.js';
import { checksHash, readPrompt } from './artifacts/prompt.js';
import type { LaunchSettings } from './artifacts/receipts.js';
import { launchSettings } from './kickoff.js';
import { MERGE } from './machine/questions.js';
import { inProject, PROMPT } from './paths.js';
import type { Publication } from './ports.js';
import type { Edit } from './publishing/edit.js';
import { entryOf, hasEnded, type IdeaRecord } from './record.js';
import { refuse } from './refuse.js';
import {
  checkParticipantIds,
  checkSetup,
  checksField,
  checkTrack,
  refuseUnrunnable,
} from './check-request.js';
import { drafterOf, implementerOf } from './roles.js';
import { forcedDeliberation } from './tracks.js';

/** What only the user may change in an open idea. */
export interface Amendment extends Pick<RunChanges, 'exclude' | 'checks' | 'setup' | 'merge'> {
  /** The agents that go on, replacements included. */
  agents: readonly Agent[];
  /** Maps the id of each agent that leaves to the id of its replacement. */
  replace?: Readonly<Record<string, string>>;
  track?: string;
  until?: string;
}

/**
 * Returns the publication that records the user's changes, or `undefined` if nothing changes.
 * `record` must include the held turns, because a block counts as soon as it is accepted.
 */
export function amend(
  edit: Edit,
  record: IdeaRecord,
  amendment: Amendment,
): Publication | undefined {
  // A candidate cannot be amended until the user has approved opening it.
  if (record.status === 'candidate' && record.rulings.candidate !== 'approve') return undefined;
  const changes = [
    ...changeRoster(edit, record, amendment),
    ...changeTrack(edit, amendment.track),
    ...changeChecks(edit, amendment),
    ...changeEnd(edit, amendment.until),
    ...(amendment.merge ? approveMerges(edit, amendment.until) : []),
  ];
  return changes.length > 0 ? edit.publication(changes.join('; ')) : undefined;
}

function changeRoster(
  edit: Edit,
  record: IdeaRecord,
  { agents, exclude = [], replace = {} }: Amendment,
): string[] {
  const before = record.policy.participants;
  const leaving = [...exclude, ...Object.keys(replace)].filter((id) => entryOf(replace, id) !== id);
  for (const agent of leaving) checkMayLeave(edit, record, agent);
  const staying = (ids: readonly string[]) =>
    ids.filter((id) => !exclude.includes(id)).map((id) => entryOf(replace, id) ?? id);
  const participants = before.length === 0 ? agents.map(({ id }) => id) : staying(before);
  const observers = staying(edit.idea.prompt.observers);
  const present = [...participants, ...observers];
  const frozen = edit.idea.folder.settings;
  const settings = agents
    .filter(({ id }) => present.includes(id))
    .map((agent) => launchSettings(agent, frozen.find(({ id }) => id === agent.id)?.speed));

  const changes = [
    ...(before.length === 0 && participants.length > 0
      ? [`staff with ${participants.join(', ')}`]
      : []),
    ...exclude.map(
      (id) => `exclude ${id}${record.policy.manual.includes(id) ? ', who stayed silent' : ''}`,
    ),
    ...Object.entries(replace).map(([old, next]) => `replace ${old} with ${next}`),
    ...settings.flatMap((now) => describeChange(frozen, now)),
  ];
  if (changes.length === 0 && (frozen.length > 0 || settings.length === 0)) return [];

  if (participants.join() !== before.join()) writeParticipants(edit, record, participants, replace);
  if (observers.join() !== edit.idea.prompt.observers.join()) edit.setFields(PROMPT, { observers });
  edit.receipt({ type: 'roster', participants, agents: settings, changes });
  return changes.length > 0 ? changes : ['record launch settings'];
}

function writeParticipants(
  edit: Edit,
  record: IdeaRecord,
  participants: string[],
  replace: Readonly<Record<string, string>>,
): void {
  const { slug, folder, prompt } = edit.idea;
  const sidecar = [...folder.texts.keys()].find((path) =>
    /^quota-(kickoff\.json|history\/)/.test(path),
  );
  if (sidecar !== undefined) {
    refuse(
      'MEMBERSHIP_OWNED_ELSEWHERE',
      `${inProject(slug, sidecar)} owns this idea's membership, so Plenum does not edit \`participants\`.`,
      'Change the participants with the tool that wrote that file, then resume.',
    );
  }
  if (participants.length === 0) {
    refuse(
      'TOO_FEW_PARTICIPANTS',
      'That would leave no participant.',
      `Replace one, or run \`plenum abandon ${slug}\`.`,
    );
  }
  checkParticipantIds(participants);
  const left = record.policy.participants.filter((id) => !participants.includes(id));
  const document = folder.file(PROMPT)?.document;
  const earlier = document ? listField(document, 'former-participants') : [];
  edit.setFields(PROMPT, {
    participants,
    ...(left.length > 0 && { 'former-participants': [...earlier, ...left] }),
    // A replacement takes over the duties that had already fallen to the agent that leaves.
    ...((record.design.draft ?? record.policy.drafter) && successor('drafter', drafterOf(record))),
    ...((record.design.final ?? prompt.implementer) &&
      successor('implementer', implementerOf(record))),
  });

  function successor(duty: string, agent: string): Record<string, string> {
    const next = entryOf(replace, agent);
    return next === undefined ? {} : { [duty]: next };
  }
}

function checkMayLeave(
  { idea, today }: Edit,
  { design, build, policy }: IdeaRecord,
  agent: string,
) {
  const drafts = [design.draft, build.consensus];
  if (drafts.some((draft) => entryOf(draft?.signoffs ?? {}, agent) === 'block')) {
    refuse(
      'BLOCK_STANDS',
      `${agent} blocks the draft, and a block is never overridden.`,
      `Let the next round answer it, or run \`plenum abandon ${idea.slug}\`.`,
    );
  }
  const { deadline } = idea.prompt;
  if (deadline === undefined || !policy.manual.includes(agent)) return;
  const pinged = idea.notes.some(({ to, topic }) => to === agent && topic.startsWith('ping'));
  if (!pinged || today <= deadline.slice(0, 10)) {
    refuse(
      'DEADLINE_NOT_PASSED',
      `${agent} has until ${deadline}, and must have been pinged.`,
      `Run \`plenum resume ${idea.slug}\`, which pings, and try again after that day.`,
    );
  }
}

function describeChange(frozen: readonly LaunchSettings[], now: LaunchSettings): string[] {
  const was = frozen.find(({ id }) => id === now.id);
  const show = ({ adapter, model, effort, delivery }: LaunchSettings): string =>
    [adapter, model, effort].filter(Boolean).join(':') + (delivery === 'outside' ? ' by hand' : '');
  return !was || show(was) === show(now)
    ? []
    : [`${now.id} runs as ${show(now)}, not ${show(was)}`];
}

function changeTrack(edit: Edit, name: string | undefined): string[] {
  const { slug, record } = edit.idea;
  const from = record.policy.track;
  const to = name === undefined ? from : checkTrack(name);
  if (to === from) return [];
  const forcedBy = forcedDeliberation(slug, record.policy);
  if (forcedBy) {
    refuse(
      'TRACK_FORCED',
      `This idea stays on the deliberation track, because of ${forcedBy}.`,
      'Resume without --track.',
    );
  }
  edit.setFields(PROMPT, { track: to });
  edit.receipt({ type: 'track', from, to, by: 'user' });
  return [`change track to ${to}`];
}

/**
 * Records `--merge`. An ended idea gets no further commit, so `catchUpForge` answers its merge gate
 * instead.
 */
function approveMerges(edit: Edit, until: string | undefined): string[] {
  const { record } = edit.idea;
  // `--until complete` takes a concluded design on to its implementation.
  const goesOn = !hasEnded(record) || (record.status === 'open' && until === 'complete');
  if (!goesOn || entryOf(record.rulings, MERGE) !== undefined) return [];
  edit.receipt({ type: 'ruling', topic: MERGE, choice: 'approve', by: '--merge' });
  return ['merge when ready'];
}

function changeChecks(edit: Edit, { checks, setup }: Amendment): string[] {
  checkSetup(setup);
  if (checks !== undefined) edit.setFields(PROMPT, { checks: checksField(checks) });
  if (setup !== undefined) edit.setFields(PROMPT, { setup });
  const prompt = readPrompt(readDocument(edit.text(PROMPT)));
  const sha256 = checksHash(prompt);
  if (sha256 === edit.idea.record.policy.checks) {
    return setup === undefined || setup === edit.idea.prompt.setup ? [] : ['change the setup'];
  }
  refuseUnrunnable({ ...edit.idea, prompt });
  edit.receipt({ type: 'new-checks', sha256 });
  return ['change the checks'];
}

function changeEnd(edit: Edit, until: string | undefined): string[] {
  if (until !== undefined && until !== 'final' && until !== 'complete') {
    refuse('INVALID_OPTION', `An idea cannot end at "${until}".`, 'Choose final or complete.');
  }
  const { policy, build } = edit.idea.record;
  if (until === undefined || policy.designOnly === (until === 'final')) return [];
  if (build.implementer !== undefined) {
    refuse('INVALID_OPTION', 'The implementation has begun.', 'Resume without --until.');
  }
  edit.setFields(PROMPT, { until: until === 'final' ? until : undefined });
  return [`end at ${until}`];
}
