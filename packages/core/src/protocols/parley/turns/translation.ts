import { hasWords } from '../../../documents/text.js';
import { accepted } from '../../../engine/turn-definition.js';
import { field } from '../artifacts/shape.js';
import { TRANSLATION } from '../paths.js';
import { defineTurn } from './context.js';
import { filePlan } from './plan.js';
import { acceptUnless } from './validator.js';

/** Puts the task into the deck's language, in a file of its own. */
export const translation = defineTurn((context) => {
  const { idea, record, agent, today } = context;
  const { translateTo: language = '' } = record;
  return filePlan(context, {
    validator: {
      path: TRANSLATION,
      fields: [
        field.is('idea', idea.slug),
        field.is('translated-by', agent),
        field.is('language', language),
        field.date('date', today),
      ],
      sections: [
        { title: 'Translation', level: 1, hint: `the task in ${language}`, need: 'heading' },
      ],
      // The task may open with a heading of its own, which would leave the section empty.
      read: ({ document }) => {
        const isEmpty = !hasWords(document.body.replace(/^# Translation.*/m, ''));
        return acceptUnless([isEmpty && 'The translation is missing.'], {});
      },
    },
    data: { language },
    materials: [],
    quotesUser: false,
    duty: [
      `Translate the task into ${language}, for participants who will read both. Do not start on it. ` +
        'Add nothing, drop nothing, and leave what is ambiguous as ambiguous as it is. ' +
        'Keep code, identifiers, paths, names and quoted strings unchanged. Leave out the files under Context.',
    ],
    // Leave the inbox notes unread, so that the agent gets them in a turn where it can act on them.
    settle: (value) => Promise.resolve(accepted({ ...value, saw: [] })),
  });
});
