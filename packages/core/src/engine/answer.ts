import { byteLength } from '../documents/text.js';
import { UsageError } from './errors.js';
import type { Answer, UserAnswered } from './fact.js';
import { LIMITS } from './limits.js';
import type { Scope } from './protocol.js';
import type { Choice, QuestionTask } from './task.js';

/** Checks an answer against its question, and makes the fact that records it. */
export function answerFact(question: QuestionTask, answer: Answer, at: string): UserAnswered {
  const { choices } = question;
  const given = answer.text?.trim() ?? '';
  // A text picks a choice only if it is exactly that choice: "abandon the cache" is not "abandon".
  const named = answer.choice ? undefined : choices.find(({ id }) => fold(id) === fold(given));
  const text = named || given === '' ? undefined : given;
  const choice = answer.choice
    ? choices.find(({ id }) => id === answer.choice)
    : (named ?? choices[0]);
  const next = `The choices are: ${choices.map(({ id, meaning }) => `${id} (${meaning})`).join('; ')}.`;

  const isGuess = !answer.choice && !named;
  if (!choice || (isGuess && (isMistypedChoice(given, choices) || startsWithNo(given, choice)))) {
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

/** As `answerFact`, with a warning if the choice keeps no text and the answer has one. */
export function receiveAnswer(
  scope: Pick<Scope, 'now' | 'emit'>,
  question: QuestionTask,
  answer: Answer,
): UserAnswered {
  const fact = answerFact(question, answer, scope.now());
  const { keepsNoText } = question.choices.find(({ id }) => id === fact.choice) ?? {};
  if (keepsNoText && fact.text !== undefined) {
    const message = `The choice "${fact.choice}" counts, but it keeps no text here, so nobody will read yours.`;
    scope.emit({ event: 'warning', message });
  }
  return fact;
}

const fold = (text: string): string => text.toLowerCase().replace(/[ -]/g, '_');

/** Spots a mistyped choice, such as `pick_z`. Taken as free text, it would pay for more rounds. */
function isMistypedChoice(text: string, choices: readonly Choice[]): boolean {
  const stem = /^([a-z]+_)\w*$/i.exec(text)?.[1]?.toLowerCase();
  return stem !== undefined && choices.some(({ id }) => id.startsWith(stem));
}

/** Spots a text such as "no, wait", which must not fall through to `accept` or `approve`. */
function startsWithNo(text: string, { id }: Choice): boolean {
  return (
    /^(?:accept|approve)$/.test(id) &&
    /^(?:no|nope|never|stop|cancel|do not|don['’]?t)\b/i.test(text)
  );
}
