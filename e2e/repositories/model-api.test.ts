import { expect, test } from '@jest/globals';
import { parley } from '@plenum/adapters/library';
import { parleyReply, scriptedParticipant } from '@plenum/adapters/testing';
import type { Agent, LaunchRequest, Turn } from '@plenum/core';
import { scratchRepository } from '../../packages/adapters/test/support/repository.js';
import { agentAt, mockModel, WIRES } from '../../packages/adapters/test/model-api/mock.js';

const TASK = 'Greet the world';

test('model APIs analyse, draft, sign and review, and their prompts hold what they cannot open', async () => {
  const turns = new Map<string, Turn>();
  const { url, asked } = await mockModel(({ prompt }) => {
    const turn = turns.get(prompt) as Turn;
    return parleyReply(turn, { says: `Words of ${turn.agent} in its ${turn.kind}.` });
  });
  /** Tells the scripted model which turn a prompt belongs to. */
  const watched = ({ id, launcher }: Agent): Agent => {
    const launch = (request: LaunchRequest) => {
      turns.set(request.prompt, request.turn);
      return launcher.launch(request);
    };
    return { id, launcher: { ...launcher, launch } };
  };
  const builder = scriptedParticipant('builder', ({ access }) =>
    access === 'code' ? { files: { 'greet.js': 'greetTheWorld();\n' } } : undefined,
  );
  const project = scratchRepository({ 'README.md': '# Greeter\n' });

  const result = await parley({
    task: TASK,
    participants: [...WIRES.map((id) => watched(agentAt(url, id, { id }))), builder],
    drafter: 'anthropic',
    cwd: project.root,
    env: project.env,
    onQuestion: ({ kind }) => (kind === 'gate' ? { choice: 'approve' } : undefined),
  });

  expect(result).toMatchObject({ status: 'complete' });
  const promptOf = (agent: string, kind: string) =>
    asked.find(
      ({ prompt }) => turns.get(prompt)?.agent === agent && turns.get(prompt)?.kind === kind,
    )?.prompt;
  expect(promptOf('anthropic', 'consensus')).toContain('Words of openai');
  expect(promptOf('openai', 'signoff')).toContain('Words of anthropic in its consensus.');
  for (const wire of WIRES) {
    expect(promptOf(wire, 'review')).toContain('greetTheWorld();');
    expect(promptOf(wire, 'implement')).toBeUndefined();
  }
  expect([...turns.values()].filter(({ attempt }) => attempt > 1)).toEqual([]);
});

test('a model API is refused as the implementer, before any call', async () => {
  const { url, asked } = await mockModel(() => '');
  const { root: cwd, env } = scratchRepository({ 'README.md': '# Greeter\n' });
  const participants = [agentAt(url, 'openai', { id: 'api' }), scriptedParticipant('builder')];
  await expect(
    parley({ task: TASK, participants, implementer: 'api', cwd, env }),
  ).rejects.toMatchObject({ exitCode: 2 });
  expect(asked).toEqual([]);
});
