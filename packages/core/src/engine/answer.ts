import { byteLength } from '../documents/text.js';
import { UsageError } from './errors.js';
import type { Answer, UserAnswered } from './fact.js';
import { LIMITS } from './limits.js';
import type { Choice, QuestionTask } from './task.js';

/** Checks an answer against its question, and makes the fact that records it. */
export function answerFact(question: QuestionTask, answer: Answer, at: string): UserAnswered {
  const { choices } = question;
  const given = answer.text?.trim() ?? '';
  // Only a text that is nothing but a choice names one: "abandon the cache" is direction.
  const named = answer.choice ? undefined : choices.find(({ id }) => fold(id) === fold(given));
  const text = named || given === '' ? undefined : given;
  const choice = answer.choice
    ? choices.find(({ id }) => id === answer.choice)
    : (named ?? choices[0]);
  const next = `The choices are: ${choices.map(({ id, meaning }) => `${id} (${meaning})`).join('; ')}.`;

  const isGuess = !answer.choice && !named;
  if (!choice || (isGuess && (mistypes(given, choices) || refuses(given, choice)))) {
    const message = `"${answer.choice ?? given}" does not answer the open ${question.kind}.`;
    throw new UsageError('INVALID_ANSWER', message, { next });
  }
  if (choice.needsText && text === undefined) {
    throw new UsageError('INVALID_ANSWER', `The choice "${choice.id}" needs a text.`, { next });
  }
  if (byteLength(given) > LIMITS.inputBytes) {
    throw new UsageError('INPUT_TOO_LARGE', 'The answer is larger than 1 MiB.', {
      next: 'Shorten it.',
    });
  }
  return { type: 'user.answered', task: question.id, at, choice: choice.id, text, by: answer.by };
}

const fold = (text: string): string => text.toLowerCase().replace(/[ -]/g, '_');

/** `pick_z` beside `pick_a` is a slip. Taken as direction, it would buy further rounds. */
function mistypes(text: string, choices: readonly Choice[]): boolean {
  const stem = /^([a-z]+_)\w*$/i.exec(text)?.[1]?.toLowerCase();
  return stem !== undefined && choices.some(({ id }) => id.startsWith(stem));
}

/** Words that begin with a no must not be taken for a yes. */
function refuses(text: string, { id }: Choice): boolean {
  return (
    /^(?:accept|approve)$/.test(id) &&
    /^(?:no|nope|never|stop|cancel|do not|don['’]?t)\b/i.test(text)
  );
}
