import { confirm, isCancel, select, text } from '@clack/prompts';
import type { Answer, QuestionTask } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';
import { printable } from './printable.js';

const LATER = '';

/** Asks in the terminal. Resolves to `undefined`, which pauses the run, if the user puts it off. */
export async function askQuestion(
  context: Context,
  question: QuestionTask,
  withdrawn: AbortSignal,
): Promise<Answer | undefined> {
  const terminal = { input: context.stdin, output: context.stderr, signal: withdrawn };
  context.note(`\n${question.text.trim()}\n`);
  const picked = await select({
    ...terminal,
    message: question.kind === 'gate' ? 'Your approval is needed' : 'Your decision is needed',
    options: [
      { value: LATER, label: 'later: pause the run' },
      ...question.choices.map(({ id, meaning }) => ({
        value: id,
        label: printable(`${id}: ${meaning}`),
      })),
    ],
    // An Enter typed ahead while agents were working must decide nothing.
    initialValue: LATER,
  });
  const choice = question.choices.find(({ id }) => id === picked);
  if (!choice) return undefined;
  const { id, needsText } = choice;
  if (id === 'abandon') {
    const message = 'This cannot be undone. Abandon it?';
    if ((await confirm({ ...terminal, message, initialValue: false })) !== true) return undefined;
  }
  // Free text belongs to the first choice, as it does in `plenum answer`.
  if (!needsText && (choice !== question.choices[0] || id === 'approve')) return { choice: id };

  const words = await text({
    ...terminal,
    message: needsText ? 'What should the agents be told?' : 'Any direction? Enter for none.',
    validate: (value) =>
      needsText && !value?.trim() ? 'Type a few words, or Esc to pause.' : undefined,
  });
  return isCancel(words) ? undefined : { choice: id, text: words };
}
