import { scrubSecrets } from '../../../documents/secrets.js';
import { normalizeText, oneLine } from '../../../documents/text.js';
import { warn } from '../../../engine/events.js';
import { RunState } from '../../../engine/run-state.js';
import type { Run } from '../../../engine/run.js';
import { COMMENT_TOPIC } from '../artifacts/direction.js';
import type { PersonComment } from '../forge.js';
import type { IdeaPorts } from '../host.js';
import type { ParleySnapshot } from '../machine/machine.js';
import { startEdit } from '../publishing/edit.js';
import { skipPublications } from '../status.js';
import { forgeView } from './view.js';

/** Agents must repeat a direction word for word, and the user pays for that. */
const LONGEST_COMMENT = 10_000;

/**
 * Records people's new forge comments as direction. Only its receipt marks a comment as taken, so a
 * crash or another clone cannot take it twice. A comment never answers a question or a gate.
 */
export async function takeComments(run: Run<IdeaPorts>, secrets: readonly string[]): Promise<void> {
  const { transport } = run.ports;
  if (!transport.forge?.comments) return;
  const state = await RunState.restore<ParleySnapshot, IdeaPorts>(run);
  const edit = await startEdit(run.ports, state.now());
  const topics = new Set(edit.idea.folder.all('ruling').map(({ topic }) => topic));
  const isTaken = (id: string): boolean => topics.has(COMMENT_TOPIC + id);
  const { comments, warnings } = await transport.forge.comments(forgeView(edit.idea), isTaken);
  warn(run, ...warnings);
  if (comments.length === 0) return;

  skipPublications(state);
  const { snapshot, pending } = state;
  const isAsking = pending.some(({ type }) => type === 'question');
  if (
    snapshot.status === 'done' ||
    snapshot.matches('landing') ||
    snapshot.matches('landingDesign')
  ) {
    // Nothing is committed: that would restart CI, and could dismiss this very person's approval.
    const next = isAsking
      ? ` To ask for changes, run \`plenum answer ${edit.idea.slug} "TEXT"\`.`
      : '';
    warn(run, ...comments.map((it) => `No turn is left to read ${named(it)}.${next}`));
    return;
  }

  for (const comment of comments) {
    const text = directionFrom({ ...comment, text: scrubSecrets(comment.text, secrets) });
    const topic = COMMENT_TOPIC + comment.id;
    edit.receipt({ type: 'ruling', topic, choice: 'direct', by: comment.author, text });
  }
  const authors = [...new Set(comments.map(({ author }) => author))].join(', ');
  await transport.publish(edit.publication(`direction from ${authors}`));
  for (const comment of comments) {
    const part = comment.text.length > LONGEST_COMMENT ? 'the start of ' : '';
    warn(run, `The turns to come get ${part}${named(comment)} as direction.`);
  }
  if (isAsking)
    warn(run, 'A comment answers no question and approves nothing. That is left to you.');
}

function directionFrom({ author, place, text }: PersonComment): string {
  const line = place?.line === undefined ? '' : `:${place.line}`;
  const where = place ? ` on ${oneLine(place.path)}${line}` : '';
  const start = text.slice(0, LONGEST_COMMENT).replace(/[\uD800-\uDBFF]$/, '');
  const rest = start === text ? '' : '\n\n(The rest of this comment was too long to quote.)';
  return `${author} commented${where}:\n\n${normalizeText(start).trim()}${rest}`;
}

const named = ({ author, url }: PersonComment): string => `the comment by ${author} (${url})`;
