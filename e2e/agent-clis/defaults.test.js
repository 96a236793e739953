import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { CLIS } from './support/clis.js';
import { say, sayJson } from './support/model-server.js';
import { userWith } from './support/plenum.js';

const PAIR = ['claude', 'codex'];
const CHOICE = 'Keep the jobs in PostgreSQL.';
const DECISION = `## Recommendation\n\n${CHOICE}\n\n## Reasoning\n\nScripted.\n\n## Alternatives\n\nRedis.\n`;

const REPLIES = {
  brief: () => ({ brief: 'A scripted brief.' }),
  position: () => ({ summary: CHOICE, position: CHOICE, concerns: [], suggestions: [] }),
  merge: ({ data }) => ({
    agreements: [
      { text: CHOICE, from: [...(data.items ?? []), ...data.points].map(({ id }) => id) },
    ],
    disagreements: [],
    proposals: [],
  }),
  vote: ({ data }) => ({
    summary: 'Agreed.',
    votes: data.items.map(({ id }) => ({ item: id, vote: 'agree' })),
    concerns: [],
  }),
  draft: ({ round }) =>
    round === 1
      ? { verdict: 'REVISE', reasoning: 'Scripted.', proposed_artifact: DECISION, concerns: [] }
      : { verdict: 'CONVERGED', reasoning: 'Scripted.', concerns: [] },
  synthesis: () => ({
    synthesized_artifact: DECISION,
    synthesis_reasoning: 'Scripted.',
    unresolved_disagreements: [],
  }),
};

function agreeable(request, name, user) {
  const { turn } = user.turnOf(name);
  return turn.kind === 'ping' ? say('PONG') : sayJson(request, REPLIES[turn.kind](turn));
}

/** Checks that the run ended so, with every reply taken at its first try, and returns its document. */
function documentOf(run, user, status) {
  const end = run.events.at(-1);
  assert.deepEqual([run.code, end?.event, end?.status], [0, 'run_completed', status], run.log);
  const named = (name) => run.events.filter(({ event }) => event === name);
  assert.deepEqual(named('turn_failed'), []);
  assert.deepEqual(new Set(named('turn_completed').map(({ agent }) => agent)), new Set(PAIR));
  return fs.readFileSync(path.resolve(user.project, end.output_path), 'utf8');
}

describe('with installed CLIs and no configuration', () => {
  it('a council seats both claude and codex', async (test) => {
    const user = await userWith(test, PAIR, agreeable);
    const run = await user.plenum('council', 'Where should jobs run?', '--json');
    assert.ok(documentOf(run, user, 'consensus').includes(CHOICE));
  });

  it('decide gives both a 1 MiB options file whole, in every turn', async (test) => {
    const lines = Array.from(
      { length: 40_000 },
      (_, index) => `Option ${index}: List<T> & "more".\n`,
    );
    const options = `${lines.join('').slice(0, 2 ** 20 - 1)}\n`;
    const received = [];
    const user = await userWith(test, PAIR, (request, name) => {
      // Codex takes only 2^20 characters at once, and is told to read the rest from a file.
      const rest = /^File: (.+rest\.md)$/m.exec(request.prompt)?.[1];
      if (rest && request.results.length === 0) return CLIS.codex.shell(`cat ${rest}`);
      const read = rest ? request.results[0].split('Output:\n')[1] : '';
      received.push([name, (request.prompt + read).includes(options)]);
      return agreeable(request, name, user);
    });
    fs.writeFileSync(path.join(user.project, 'options.md'), options);

    const run = await user.plenum('decide', '--options', 'options.md');

    documentOf(run, user, 'converged');
    assert.deepEqual(new Set(received.map(String)), new Set(['claude,true', 'codex,true']));
  });
});
