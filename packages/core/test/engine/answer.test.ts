import { expect, test } from '@jest/globals';
import { answerFact, receiveAnswer } from '../../src/engine/answer.js';

const asked = (...ids: string[]) => ({
  ...{ type: 'question', id: 'question:q', kind: 'escalation', topic: 'q', text: 'Go on?' },
  choices: ids.map((id) => ({ id, meaning: id })),
});
const choiceOf = (question, answer) => answerFact(question, answer, '2026-01-01').choice;

test.each(['no', 'No, get another reviewer.', 'Don’t.', 'STOP'])('%j accepts nothing', (text) => {
  expect(() => choiceOf(asked('accept', 'abandon'), { text })).toThrow('does not answer');
  expect(choiceOf(asked('accept', 'abandon'), { text, choice: 'accept' })).toBe('accept');
  expect(choiceOf(asked('review', 'accept'), { text })).toBe('review');
});

test('other words take the first choice', () => {
  expect(choiceOf(asked('accept', 'abandon'), { text: 'Noted; go on.' })).toBe('accept');
});

test.each([
  [true, 'Ship on Monday.', 1],
  [true, ' ', 0],
  [false, 'Ship on Monday.', 0],
])(
  'with keepsNoText %s, approving with %j counts, with %i warnings',
  (keepsNoText, text, count) => {
    const events = [];
    const scope = { now: () => '2026-01-01', emit: (event) => events.push(event) };
    const question = { ...asked(), choices: [{ id: 'approve', meaning: 'merge', keepsNoText }] };
    expect(receiveAnswer(scope, question, { choice: 'approve', text }).choice).toBe('approve');
    expect(events.map(({ event }) => event)).toEqual(Array(count).fill('warning'));
  },
);
