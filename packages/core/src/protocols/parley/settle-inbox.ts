import { answerFact } from '../../engine/answer.js';
import { messageOf, UsageError } from '../../engine/errors.js';
import type { RunState } from '../../engine/run-state.js';
import type { QuestionTask, Task } from '../../engine/task.js';
import { PLENUM, USER, type Note } from './artifacts/notes.js';
import type { ParleySnapshot } from './machine/machine.js';
import { INBOX_DIR } from './paths.js';
import type { ParleyPorts, Publication } from './ports.js';
import type { Edit } from './publishing/edit.js';
import { rule } from './publishing/inbox.js';
import { answerTo, isPauseNote, topicOf } from './reading/idea.js';
import { entryOf } from './record.js';
import { skipPublications } from './status.js';

/**
 * Records the answers that the user wrote into the inbox by hand, and archives Plenum's notes that
 * no longer apply. Resuming answers a pause note. It advances `state`, so do not reuse that.
 */
export function settleInbox(
  edit: Edit,
  state: RunState<ParleySnapshot, ParleyPorts>,
  resuming: boolean,
): Publication | undefined {
  skipPublications(state);
  const { pending: owed, snapshot } = state;
  const { rulings, questions: asked } = snapshot.context.idea;
  const questions = owed.filter((task) => task.type === 'question');
  // While a participant's question is open the machine hides its other tasks, so their notes must
  // stay.
  const showsAllTasks = asked.length === 0;
  const settled: string[] = [];

  for (const note of edit.idea.ownNotes) {
    const topic = topicOf(note);
    // A ruling that is only journaled will archive its note when it is published.
    const isJournaled = entryOf(rulings, topic) && !entryOf(edit.idea.record.rulings, topic);
    if (note.to === USER && !isPauseNote(note) && isJournaled) continue;
    const question = questions.find((it) => it.topic === topic);
    const text = note.to === USER ? answerTo(edit.idea, note) : undefined;
    if (text !== undefined) rule(edit, rulingOn(note, text, question, edit.at));
    else if (isPauseNote(note) && resuming) rule(edit, { topic: note.topic, choice: 'resume' });
    else if (showsAllTasks && hasLapsed(note, owed, question)) edit.archiveNote(note.name);
    else continue;
    settled.push(note.topic);
  }
  return settled.length > 0 ? edit.publication(`settle ${settled.join(', ')}`) : undefined;
}

function rulingOn(note: Note, text: string, question: QuestionTask | undefined, at: string) {
  if (!question) return { topic: topicOf(note), choice: 'reply', text };
  try {
    return { ...answerFact(question, { text }, at), topic: question.topic };
  } catch (cause) {
    const message = `${INBOX_DIR}/${note.name}: ${messageOf(cause)}`;
    throw new UsageError('INVALID_ANSWER', message, { next: 'Mend the answer there.', cause });
  }
}

function hasLapsed(note: Note, owed: readonly Task[], question: QuestionTask | undefined): boolean {
  if (note.from !== PLENUM || isPauseNote(note)) return false;
  if (note.to === USER) return question === undefined;
  return !owed.some(
    (task) =>
      task.type === 'turn' &&
      note.topic === `ping-${task.kind}-${task.round}` &&
      task.agent === note.to,
  );
}
