import { sha256 } from '../../../documents/hash.js';
import { accepted, rejected } from '../../../engine/turn-definition.js';
import { EVERYONE, noteName } from '../artifacts/notes.js';
import { INBOX_DIR, roundDir } from '../paths.js';
import { defineTurn } from './context.js';
import { takeNotes } from './mail.js';
import { showRound } from './materials.js';
import { basePlan } from './plan.js';

/** An observer reads a finished round. Its reply becomes an inbox note, and counts for nothing. */
export const observation = defineTurn(async (context) => {
  const { idea, agent, record } = context;
  const { round } = record.design;
  const duty = [
    'You are an observer, not a participant: you sign nothing, and nothing waits for your consent. ' +
      `Read round ${round} and tell the participants what all of them have missed or got wrong, with your evidence. ` +
      'If there is nothing, say so in one line. Aim for under 200 words.',
  ];
  const { saw, ...plan } = await basePlan(
    context,
    { duty, materials: showRound(context, 'design', round), access: 'read' },
    ['Reply with your note in markdown, and nothing else. Write no file.'],
  );
  const name = noteName(agent, EVERYONE, idea.slug, `observation-${roundDir(round)}`);
  return {
    ...plan,
    async accept({ text }) {
      if (text.trim() === '') return rejected('The reply is empty.');
      const { notes, problems } = await takeNotes(context, {
        [`${INBOX_DIR}/${name}`]: text,
      });
      return problems.length > 0
        ? rejected(...problems)
        : accepted({ hash: sha256(text), notes, saw });
    },
  };
});
