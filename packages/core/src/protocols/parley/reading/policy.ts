import { modelFamily } from '../../../roster/model-family.js';
import { EVERYONE, PLENUM, USER, type Note } from '../artifacts/notes.js';
import { checksHash } from '../artifacts/prompt.js';
import type { LaunchSettings } from '../artifacts/receipts.js';
import { mentionsSoloException, recordsSoloException } from '../artifacts/solo.js';
import { INBOX_DIR, PROMPT, sameName } from '../paths.js';
import type { Policy } from '../record.js';
import { asTrack, isStricter, trackOf } from '../tracks.js';
import type { Folder } from './folder.js';
import { isReadStrictly } from './progress.js';

export const SOLO_TOPIC = 'solo-exception';

export function readPolicy(folder: Folder, notes: readonly Note[]): Policy {
  const { prompt } = folder;
  const { participants } = prompt;
  const participant = (name?: string): string | undefined =>
    participants.find((id) => name !== undefined && sameName(id, name));
  const settings = folder.settings.filter(({ id }) => participants.includes(id));
  const delivering = (way: LaunchSettings['delivery']): string[] =>
    settings.filter(({ delivery }) => delivery === way).map(({ id }) => id);

  if (prompt.track !== undefined && !asTrack(prompt.track)) {
    folder.warn(PROMPT, `names the unknown track "${prompt.track}"; "standard" applies`);
  }
  const lowered = folder.all('track').findLast(({ from, to }) => isStricter(from, to));
  const claims = notes.filter(({ to, topic }) => to === EVERYONE && topic === 'impl-claim');
  return {
    participants,
    // A manual observer writes when it likes, so nothing waits for it.
    observers: prompt.observers.filter(
      (id) => !folder.settings.some((it) => it.id === id && it.delivery === 'outside'),
    ),
    track: trackOf(folder.slug, prompt),
    overruledFloor: lowered?.from,
    drafter: participant(prompt.author) ?? participant(prompt.drafter),
    implementer: participant(prompt.implementer),
    claims: [...new Set(claims.flatMap(({ from }) => participant(from) ?? []))].sort(),
    checks: checksHash(prompt),
    designOnly: prompt.designOnly,
    strictGate: prompt.strictGate,
    autoImplement: prompt.autoImplement,
    requireDiversity: prompt.requireDiversity,
    soloException: hasSoloException(folder, notes),
    openedByPlenum: folder.openedByPlenum,
    families: Object.fromEntries(settings.map((agent) => [agent.id, familyOf(agent)])),
    replyOnly: delivering('reply'),
    manual: delivering('outside'),
  };
}

/**
 * Whether the user allowed a solo run: in their own note, or in one by someone whom Plenum does not
 * launch.
 */
function hasSoloException(folder: Folder, notes: readonly Note[]): boolean {
  const { prompt } = folder;
  const about = notes.filter(({ topic, body }) => mentionsSoloException(`${topic} ${body}`));
  const enrolled = [...folder.authors, ...prompt.observers];
  const counts = ({ from, topic, body, blocking }: Note): boolean => {
    if (from === USER && mentionsSoloException(topic)) return body !== '';
    const isLaunched = from === PLENUM || (enrolled.includes(from) && !folder.mayWriteByHand(from));
    return !isLaunched && !blocking && recordsSoloException(`${topic}\n\n${body}`);
  };
  if (about.some(counts) || (!isReadStrictly(folder) && recordsSoloException(prompt.body)))
    return true;
  for (const { name, from } of prompt.participants.length < 2 ? about : []) {
    if (from === PLENUM) continue;
    folder.warnings.add(
      `${INBOX_DIR}/${name} is not taken as a solo exception. It must say that the user authorized one, and not come from an agent that Plenum launches.`,
    );
  }
  return false;
}

/** Two agents of no known family are alike only if they name the same model. */
function familyOf({ model, adapter }: LaunchSettings): string | undefined {
  return modelFamily(model, adapter) ?? model;
}
