import { confirm, isCancel, select, text } from '@clack/prompts';
import type { Answer, Overview, QuestionTask } from '@plenum/adapters/library';
import { noteColumnsOf, type Context } from '../shell/context.js';
import { fitRows, wrap } from './fit.js';
import { formatUsage } from './format.js';
import { estimateRow, formatSections } from './overview.js';
import { printable } from './printable.js';

const LATER = '';
/** Cannot clash with a choice's id, which has no spaces. */
const WITH_NOTE = 'approve with a note';

/** Asks in the terminal. Resolves to `undefined`, which pauses the run, if the user puts it off. */
export async function askQuestion(
  context: Context,
  question: QuestionTask,
  withdrawn: AbortSignal,
  overview?: Overview,
): Promise<Answer | undefined> {
  const terminal = { input: context.stdin, output: context.stderr, signal: withdrawn };
  context.note(`\n${describe(context, question, overview)}\n`);
  const takesNote = question.choices.some((it) => it.id === 'approve' && !it.keepsNoText);
  const picked = await select({
    ...terminal,
    message: question.kind === 'gate' ? 'Your approval is needed' : 'Your decision is needed',
    options: [
      { value: LATER, label: 'later: pause the run, and list the commands' },
      ...question.choices.map(({ id, meaning }) => ({
        value: id,
        label: printable(`${id}: ${meaning}`),
      })),
      // Last, so that the other choices keep the positions that they had in earlier releases.
      ...(takesNote ? [{ value: WITH_NOTE, label: WITH_NOTE }] : []),
    ],
    // An Enter typed ahead while agents were working must decide nothing.
    initialValue: LATER,
  });
  if (picked === WITH_NOTE) {
    const note = await text({
      ...terminal,
      message: 'Your note, for the turns to come. It reopens nothing.',
      validate: needsWords,
    });
    return isCancel(note) ? undefined : { choice: 'approve', text: note };
  }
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
    validate: needsText ? needsWords : undefined,
  });
  return isCancel(words) ? undefined : { choice: id, text: words };
}

function needsWords(value?: string): string | undefined {
  return value?.trim() ? undefined : 'Type a few words, or Esc to pause.';
}

function describe(context: Context, question: QuestionTask, overview?: Overview): string {
  const columns = noteColumnsOf(context);
  const asked = wrap(question.text.trim(), columns);
  if (!overview) return asked;
  const cost = fitRows([['So far:', formatUsage(overview.usage)], estimateRow(overview)], columns);
  // The menu has the same choices, and all the commands would push the plan off the screen.
  const commands = overview.commands
    .slice(0, 1)
    .map(({ command }) => wrap(`Answer here, or elsewhere as in \`${command}\`.`, columns));
  return [...formatSections(context, overview, columns), asked, cost, ...commands].join('\n\n');
}
