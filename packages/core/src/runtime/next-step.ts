import { shellWord } from '../documents/shell-word.js';
import type { Overview } from '../engine/overview.js';
import type { Pause } from '../engine/pause.js';
import type { QuestionTask } from '../engine/task.js';

const BUDGET_FLAGS = {
  maxCalls: '--max-calls',
  maxCostUsd: '--max-cost',
  maxTokens: '--max-tokens',
  maxWallClockMs: '--max-wall-clock',
} as const;

/** A command for the user to type, safe to paste into a shell. */
export function commandFor(verb: string, reference: string, rest = ''): string {
  return `\`plenum ${verb} ${shellWord(reference)}${rest && ` ${rest}`}\``;
}

/** What the user can do about a pause. */
export function nextStep(pause: Pause, reference: string | null, keepPause = false): string {
  if (keepPause && pause.reason === 'budget')
    return 'Call it again with a larger `budget` to go on.';
  if (keepPause && pause.reason === 'escalation') return 'Answer its question, then call it again.';
  if (reference === null) return 'Call it again with the same journal to go on.';
  const command = (verb: string, rest?: string): string => commandFor(verb, reference, rest);
  const resume = command('resume');
  switch (pause.reason) {
    case 'failed': {
      const replace = command('resume', `--replace ${pause.failures[0]?.task.agent ?? 'OLD'}=NEW`);
      return `Mend the cause and run ${resume}, or use another agent with ${replace}. Every accepted turn is saved.`;
    }
    case 'budget':
      return `Run ${resume}, with a larger ${BUDGET_FLAGS[pause.budget?.limit ?? 'maxCalls']} or none.`;
    case 'gate':
    case 'escalation':
      return pause.questions[0] ? stepForQuestion(pause.questions[0], reference) : `Run ${resume}.`;
    case 'refused':
      return `Mend that, or do it by hand; then run ${resume}.`;
    case 'outside':
      return `Run ${command('next')} for the prompts, and hand each reply in with ${commandFor('submit --run', reference, '--turn ID FILE')}.`;
  }
}

/** Tells the user which commands answer this question. */
export function stepForQuestion(question: QuestionTask, reference: string): string {
  const resume = commandFor('resume', reference);
  if (question.kind === 'gate') {
    const changes = commandFor('answer', reference, '"TEXT"');
    return `Run ${commandFor('approve', reference)}, or ask for changes with ${changes}; then ${resume}.`;
  }
  const choices = question.choices.map(({ id }) => id).join('|');
  const answer = commandFor('answer', reference, `[--choice ${choices}] ["TEXT"]`);
  const alone = question.onResume ? ` Resuming alone chooses "${question.onResume}".` : '';
  return `Run ${answer}, then ${resume}.${alone}`;
}

/** Each thing that the user can type at a pause, with what it does. */
export function commandsFor(pause: Pause, reference: string): Overview['commands'] {
  const { questions, failures, budget, outside } = pause;
  const line = (meaning: string, verb: string, rest?: string) => ({
    command: commandFor(verb, reference, rest).slice(1, -1),
    meaning,
  });
  const [question] = questions;
  const answers = (question?.choices ?? []).flatMap(({ id, meaning, needsText, keepsNoText }) => {
    if (id !== 'approve')
      return line(meaning, 'answer', `--choice ${shellWord(id)}${needsText ? ' "TEXT"' : ''}`);
    const noted = line(`${meaning}, with a note`, 'approve', '--note "TEXT"');
    return [line(meaning, 'approve'), ...(keepsNoText ? [] : [noted])];
  });
  const isApproval = ({ command }: { command: string }) => command.startsWith('plenum approve');
  const alone = question?.onResume ? `; alone, it chooses "${question.onResume}"` : '';
  const failed = new Set(failures.map(({ task }) => task.agent));
  return [
    ...answers.filter(isApproval),
    ...answers.filter((answer) => !isApproval(answer)),
    ...(outside.length > 0
      ? [
          line('show the prompts', 'next'),
          line('hand a reply in', 'submit --run', '--turn ID FILE'),
        ]
      : []),
    line(question ? `go on after your answer${alone}` : 'go on', 'resume'),
    ...(budget ? [line('go on under a new cap', 'resume', `${BUDGET_FLAGS[budget.limit]} N`)] : []),
    ...[...failed].map((id) => line('go on with another agent', 'resume', `--replace ${id}=NEW`)),
  ];
}
