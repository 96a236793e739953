import { answerFact } from '../engine/answer.js';
import { messageOf, UsageError } from '../engine/errors.js';
import type { QuestionTask, Task } from '../engine/task.js';
import { noteName, PLENUM, USER, type Note } from './artifacts/notes.js';
import { INBOX } from './paths.js';
import { DECK_DIR, type Publication } from './ports.js';
import type { Edit } from './publishing/edit.js';
import { rule, type Ruling } from './publishing/inbox.js';
import { isPauseNote, topicOf, type Idea } from './reading/idea.js';

/**
 * Takes in the answers that the user wrote into the inbox by hand, and clears Plenum's notes that
 * no longer apply. `owed` is what the idea waits for. Resuming is the answer to a pause.
 */
export function settleInbox(
  edit: Edit,
  owed: readonly Task[],
  resuming: boolean,
): Publication | undefined {
  const { notes, record } = edit.idea;
  const questions = owed.filter((task) => task.type === 'question');
  // Behind a participant's question or a publication, the machine shows nothing else that it is owed.
  const seesAll = record.questions.length === 0 && !owed.some(({ type }) => type === 'publish');
  const settled: string[] = [];

  for (const note of notes.filter(({ idea }) => idea !== undefined)) {
    const question = questions.find(({ topic }) => topic === topicOf(note));
    const text = note.to === USER ? answerTo(edit.idea, note) : undefined;
    if (text !== undefined) rule(edit, rulingOn(note, text, question, edit.at));
    else if (isPauseNote(note) && resuming) rule(edit, { topic: note.topic, choice: 'resume' });
    else if (seesAll && hasLapsed(note, owed, question)) edit.archiveNote(note.name);
    else continue;
    settled.push(note.topic);
  }
  return settled.length > 0 ? edit.publication(PLENUM, `settle ${settled.join(', ')}`) : undefined;
}

/** The user's answer to a note: appended to it, or in a reply file. */
export function answerTo({ notes, slug }: Idea, note: Note): string | undefined {
  const reply = notes.find(({ name }) => name === noteName(USER, note.from, slug, note.topic));
  return note.answer ?? reply?.answer ?? (reply?.body === '' ? undefined : reply?.body);
}

function rulingOn(
  note: Note,
  text: string,
  question: QuestionTask | undefined,
  at: string,
): Ruling {
  if (!question) return { topic: topicOf(note), choice: 'reply', text };
  try {
    return { ...answerFact(question, { text }, at), topic: question.topic };
  } catch (cause) {
    throw new UsageError(
      'INVALID_ANSWER',
      `${DECK_DIR}/${INBOX}/${note.name}: ${messageOf(cause)}`,
      {
        next: 'Mend the answer there.',
        cause,
      },
    );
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
