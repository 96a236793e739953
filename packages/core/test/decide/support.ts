import { decide, type DecideOptions } from '../../../adapters/src/library.js';
import { functionAgent, memoryJournal, type FunctionTurn } from '../../../adapters/src/index.js';

export const OPTIONS = '# Which queue?\n\n- A: a table, as List<T>\n- B: Redis\n';

export const text = (choice: string): string =>
  `## Recommendation\n\n${choice}\n\n## Reasoning\n\nIt fits.\n\n## Alternatives\n\nThe rest.\n`;

export const revise = (choice: string, concerns: string[] = []) => ({
  verdict: 'REVISE',
  reasoning: `I want ${choice}`,
  proposed_artifact: text(choice),
  concerns,
});

export const impasse = (reasoning: string) => ({ verdict: 'IMPASSE', reasoning, concerns: [] });

export const endorse = (turn: FunctionTurn, concerns: string[] = []) => ({
  verdict: turn.prompt.includes('"CONVERGED"') ? 'CONVERGED' : 'ACCEPT',
  reasoning: 'It is sound.',
  concerns,
});

export const merge = (choice: string, open: string[] = []) => ({
  synthesized_artifact: text(choice),
  synthesis_reasoning: 'Merged.',
  unresolved_disagreements: open,
});

export type Script = (turn: FunctionTurn) => string | object | Promise<string | object>;

/** Drafts while there is nothing to review, and then endorses whatever it is shown. */
export const agreeable: Script = (turn) =>
  turn.data.current ? endorse(turn) : revise(`Plan of ${turn.agent.toUpperCase()}`);

export const insisting =
  (choice: string, concerns: string[] = []): Script =>
  () =>
    revise(choice, concerns);

/** Scripted peers and a scripted synthesizer on one journal, so that `run` again resumes. */
export function table(scripts: Record<string, Script>, editor: Script = () => merge('Merged')) {
  const turns: FunctionTurn[] = [];
  const seat = (id: string, script: Script) =>
    functionAgent(id, (turn) => {
      turns.push(turn);
      return script(turn);
    });
  const peers = Object.entries(scripts).map(([id, script]) => seat(id, script));
  const synthesizer = seat('editor', editor);
  const journal = memoryJournal();
  const attempt = (options: Partial<DecideOptions> = {}) =>
    decide({ options: OPTIONS, peers, synthesizer, journal, ...options });
  const run = async (options: Partial<DecideOptions> = {}) => {
    const result = await attempt(options);
    if (result.status === 'paused') throw new Error(result.pause.message);
    return result;
  };
  const calls = () => turns.map(({ round, agent }) => `${round}${agent}`).join(' ');
  return { peers, synthesizer, journal, turns, calls, attempt, run };
}

/** The document's blocks, found the way that a simple script would. */
export function blocks(document: string, label: string): Record<string, unknown>[] {
  const pattern = new RegExp(`<!-- consensus:consensus-${label}\\s([^]*?)-->`, 'g');
  return [...document.matchAll(pattern)].map(([, json = '']) => JSON.parse(json));
}

export function section(document: string, title: string): string {
  return document.split(/^## /m).find((part) => part.startsWith(title)) ?? '';
}
