import { paragraphs } from '../../../documents/framing.js';
import { blockQuote, codeBlock } from '../../../documents/markdown.js';
import { scrubSecrets } from '../../../documents/secrets.js';
import type { Answer } from '../../../engine/fact.js';
import { describeFailure, type Pause } from '../../../engine/pause.js';
import type { QuestionTask } from '../../../engine/task.js';
import { directionIn, directionTopic } from '../artifacts/direction.js';
import { noteName, PLENUM, USER, writeNote, type NoteDraft } from '../artifacts/notes.js';
import { INBOX, roundPhase } from '../paths.js';
import type { Publication } from '../ports.js';
import { failedChecks } from '../reading/build.js';
import { topicOf } from '../reading/idea.js';
import { twoDigits } from '../record.js';
import type { Edit } from './edit.js';
import { trajectory } from './trajectory.js';

type Ruling = Answer & { topic: string; choice: string };

export function escalate(edit: Edit, { topic, text, choices }: QuestionTask): Publication {
  const { slug } = edit.idea;
  const options = choices.map(({ id, meaning }) => `- \`${id}\`: ${meaning}`).join('\n');
  post(edit, USER, topic, {
    Question: text,
    Context: evidenceFor(edit, topic),
    'What I need from you': paragraphs(
      options,
      `Run \`plenum answer ${slug} CHOICE\`, or add a section headed "Answer" to this file. ` +
        'Any other text takes the first choice, and reaches the participants as your direction.',
    ),
  });
  return edit.publication(`escalate ${topic}`);
}

/** Records the user's ruling, and archives the note that it answers, with the answer appended. */
export function rule(edit: Edit, { topic, choice, text, by = USER }: Ruling): void {
  const { notes, deck, slug } = edit.idea;
  for (const note of notes.filter((it) => it.to === USER && topicOf(it) === topic)) {
    const reply = noteName(USER, note.from, slug, note.topic);
    const answered = note.answer !== undefined || deck.texts.has(`${INBOX}/${reply}`);
    archive(edit, note.name, answered ? undefined : (text ?? choice));
    archive(edit, reply);
  }
  edit.receipt({ type: 'ruling', topic, choice, by, text: text && scrubSecrets(text) });
}

/**
 * Records direction that the user gave unasked. It also answers the open notes that do not block.
 */
export function direct(edit: Edit, text: string): Publication {
  return publishDirections(edit, [{ topic: directionTopic(edit.at, text), text }]);
}

/** Like `direct`, for the directions that wait in the inbox, if there are any. */
export function takeDirections(edit: Edit): Publication | undefined {
  return edit.idea.notes.some(directionIn) ? publishDirections(edit, []) : undefined;
}

function publishDirections(edit: Edit, given: { topic: string; text: string }[]): Publication {
  const { notes, ownNotes } = edit.idea;
  const waiting = notes.flatMap((note) => {
    const text = directionIn(note);
    return text ? [{ ...note, text }] : [];
  });
  const directions = [...waiting, ...given];
  for (const { name } of waiting) archive(edit, name);
  for (const { name, to, blocking } of ownNotes) {
    if (to !== USER || blocking) continue;
    archive(edit, name, directions.map(({ text }) => text).join('\n\n'));
  }
  for (const { topic, text } of directions) rule(edit, { topic, choice: 'direct', text });
  return edit.publication("the user's direction");
}

/** The archive is committed, so no secret that the user wrote may reach it. */
function archive(edit: Edit, name: string, answer?: string): void {
  const text = edit.idea.deck.texts.get(`${INBOX}/${name}`);
  if (text === undefined) return;
  const kept = scrubSecrets(answer === undefined ? text : paragraphs(text, '## Answer', answer));
  edit.archiveNote(name, kept === text ? undefined : kept);
}

/**
 * Says in the inbox why a run stopped, and pings those who keep an idea with a deadline waiting.
 * Returns whether any note is new.
 */
export function notePause(edit: Edit, { failures, budget, outside }: Pause): boolean {
  const { slug, prompt } = edit.idea;
  const resume = `\`plenum resume ${slug}\``;
  const posted = [
    ...failures.map(({ task, failure }) =>
      post(edit, USER, `failed-${task.agent}`, {
        Question: `${task.agent} did not deliver its ${task.kind}. How shall the idea go on?`,
        Context: blockQuote(describeFailure(task, failure)),
        'What I need from you': `Run ${resume} to try again. Add \`--replace ${task.agent}=AGENT\` or \`--exclude ${task.agent}\` to go on without it. The others' answers are kept.`,
      }),
    ),
    budget !== undefined &&
      post(edit, USER, 'budget', {
        Question: `${budget.message} Shall the idea go on?`,
        Context: trajectory(edit.idea),
        'What I need from you': `Run ${resume}, with a larger budget or none.`,
      }),
    ...(prompt.deadline === undefined ? [] : outside).map(({ agent, kind, round }) =>
      post(edit, agent, `ping-${kind}-${round}`, {
        Ping: `The idea waits for your ${kind}. After ${prompt.deadline ?? ''} the user may go on without you.`,
      }),
    ),
  ];
  return posted.includes(true);
}

/** Writes a note from Plenum unless it exists. Returns whether it wrote one. */
function post(edit: Edit, to: string, topic: string, sections: NoteDraft['sections']): boolean {
  const { slug, deck, record } = edit.idea;
  const path = `${INBOX}/${noteName(PLENUM, to, slug, topic)}`;
  if (deck.texts.has(path)) return false;
  const { design, build } = record;
  const phase = build.commit
    ? `review-round-${twoDigits(build.round)}`
    : design.final
      ? 'implementation'
      : roundPhase(design.round);
  const header = { from: PLENUM, to, idea: slug, date: edit.today, phase, blocking: to === USER };
  edit.writeInDeck(path, writeNote({ ...header, sections }));
  return true;
}

function evidenceFor({ idea }: Edit, topic: string): string {
  const goal = idea.folder.turns('goal-check').at(-1);
  const failed = failedChecks(idea.folder);
  return paragraphs(
    trajectory(idea),
    topic.startsWith('goal-') && goal && `${goal.agent} found:\n\n${blockQuote(goal.reason ?? '')}`,
    ...failed.map(({ command, output }) => blockQuote(codeBlock(`$ ${command}\n${output}`))),
  ).trim();
}
