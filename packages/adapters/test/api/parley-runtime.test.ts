import { expect, test } from '@jest/globals';
import { openRun, parley } from 'plenum';
import { manualAgent, memoryJournal } from 'plenum/adapters';
import { parleyReply } from 'plenum/testing';
import {
  approving,
  memoryIdea,
  SLUG,
  type MemoryIdea,
} from '../../../core/test/parley/memory-idea.js';

const IDS = ['ann', 'bo', 'cy'];
const task = 'Retry failed requests.';

function optionsOf(idea: MemoryIdea) {
  const { ports, workspace, journal } = idea;
  return {
    ...ports,
    workspace,
    journal,
    env: {},
    until: 'final',
    participants: IDS.map((id) => idea.agent(id)),
  } as const;
}

const open = ({ transport, codebase, workspace, journal }: MemoryIdea, more = {}) =>
  openRun(SLUG, { transport, codebase, workspace, journal, env: {}, ...more });

test('instructions and named texts are in the deck, so they outlast the journal', async () => {
  const idea = memoryIdea();
  const instructions = { signoff: 'Sign in Welsh.' };
  const context = [{ name: 'schema.sql', text: 'CREATE TABLE jobs;' }];
  await idea.run(undefined, { instructions, context, until: 'final', budget: { maxCalls: 3 } });
  expect(idea.launches[0]?.prompt).toContain('CREATE TABLE jobs;');

  expect(await idea.resume(undefined, { journal: memoryJournal() })).toMatchObject({
    status: 'final',
  });
  const told = idea.launches.filter(({ prompt }) => prompt.includes('Sign in Welsh.'));
  expect(told.map(({ turn }) => turn.kind)).toEqual(['signoff', 'signoff', 'signoff']);
  await expect(idea.resume(undefined, { instructions: 'Other.' })).rejects.toMatchObject({
    code: 'RUN_MISMATCH',
  });
});

test('a token cap and the estimates are in the deck, so they outlast the journal', async () => {
  const idea = memoryIdea();
  const pricing = { inputPerMTok: 1, outputPerMTok: 1 };
  const counted = () => ({ result: { usage: { inputTokens: 1e6 } } });
  const participants = IDS.map((id) => ({ ...idea.agent(id, counted), pricing }));
  const options = { participants, until: 'final', keepPause: true } as const;
  await idea.run(undefined, { ...options, budget: { maxTokens: 1 } });
  const paused = await idea.resume(undefined, { ...options, budget: { maxTokens: 4e6 } });
  const calls = idea.launches.length;
  expect(paused).toMatchObject({ status: 'paused', usage: { estimated_cost_usd: calls } });
  expect(await idea.resume(undefined, { ...options, journal: memoryJournal() })).toMatchObject({
    pause: { budget: { limit: 'maxTokens' } },
    usage: paused.usage,
  });
  expect(idea.launches).toHaveLength(calls);
});

test('an idea keeps its images, and without its journal must be given them again', async () => {
  const idea = memoryIdea();
  const participants = IDS.map((id) => idea.agent(id)).map(({ id, launcher }) => ({
    id,
    launcher: { ...launcher, seesImages: true },
  }));
  const options = { participants, until: 'final' } as const;
  const context = [{ name: 'sketch', image: Buffer.from('GIF89a') }];
  await idea.run(undefined, { ...options, context, budget: { maxCalls: 3 } });
  await idea.resume(undefined, { ...options, budget: { maxCalls: 6 } });

  const elsewhere = { ...options, journal: memoryJournal() };
  await expect(idea.resume(undefined, elsewhere)).rejects.toMatchObject({ code: 'TEXT_MISSING' });
  expect((await idea.resume(undefined, { ...elsewhere, context })).status).toBe('final');
  const sent = idea.launches.map(({ images }) => images?.[0]?.base64);
  expect(new Set(sent)).toEqual(new Set([btoa('GIF89a')]));
  expect(await idea.violations()).toEqual([]);
});

test.each([2, 3, 4])(
  'usage outlasts the journal of an idea that paused after %i calls',
  async (maxCalls) => {
    const idea = memoryIdea();
    const costly = () => ({ result: { usage: { costUsd: 1 } } });
    await idea.run(costly, { until: 'final', budget: { maxCalls } });
    const lost = memoryJournal();
    expect((await (await open(idea, { journal: lost })).status()).usage.calls).toBe(maxCalls);
    expect((await (await open(idea)).status()).usage.calls).toBe(maxCalls);

    const { usage } = await idea.resume(costly, { journal: lost });
    expect(usage).toMatchObject({ calls: idea.launches.length, cost_usd: idea.launches.length });
    expect((await (await open(idea, { journal: memoryJournal() })).status()).usage).toEqual(usage);
  },
);

test("an idea's cap stays until it has paused the idea", async () => {
  const idea = memoryIdea();
  await idea.run(undefined, { until: 'final', budget: { maxCalls: 4, maxWallClockMs: 0 } });
  expect((await (await open(idea)).needs()).budget).toEqual({ maxCalls: 4 });
  expect(await idea.resume()).toMatchObject({ pause: { reason: 'budget' }, usage: { calls: 4 } });
  expect(await idea.resume()).toMatchObject({ status: 'final' });
});

test.each([undefined, 'my-parley'])('a variant named %s keeps its ideas apart', async (name) => {
  const variant = parley.with({
    name,
    turns: {
      async analysis(...given) {
        return { ...(await parley.turns.analysis(...given)), timeoutMs: 7 };
      },
    },
  });
  const [own, original] = [memoryIdea(), memoryIdea()];
  await variant({ ...optionsOf(own), task, budget: { maxCalls: 3 } });
  await parley({ ...optionsOf(original), task, budget: { maxCalls: 3 } });

  await expect(parley(optionsOf(own))).rejects.toMatchObject({ code: 'PROTOCOL_CHANGED' });
  await expect(variant(optionsOf(original))).rejects.toMatchObject({ code: 'PROTOCOL_CHANGED' });
  await expect(open(own)).rejects.toMatchObject({
    code: name ? 'UNKNOWN_PROTOCOL' : 'PROTOCOL_CHANGED',
  });
  expect(own.launches.map(({ timeoutMs }) => timeoutMs)).toEqual([7, 7, 7]);
  expect(original.launches).toHaveLength(3);

  const run = await open(own, { protocols: [variant] });
  const agents = IDS.map((id) => own.agent(id));
  expect(await run.resume({ agents, onQuestion: approving })).toMatchObject({ status: 'final' });
  expect(await run.verify()).toMatchObject({ outcome: 'final', violations: [] });
});

test("a variant's idea is verified by the variant's machine", async () => {
  const idea = memoryIdea();
  const consulted = new Set<string>();
  const guards = Object.fromEntries(
    Object.entries(parley.machine.implementations.guards).map(([name, guard]) => [
      name,
      typeof guard === 'function' && !('check' in guard)
        ? (...given: unknown[]) =>
            consulted.add(name) && (guard as (...it: unknown[]) => boolean)(...given)
        : guard,
    ]),
  );
  const variant = parley.with({ machine: parley.machine.provide({ guards } as never) });
  await variant({ ...optionsOf(idea), task, budget: { maxCalls: 0 } });
  const run = await open(idea, { protocols: [variant] });
  consulted.clear();
  await run.verify();
  expect(consulted.size).toBeGreaterThan(0);
});

test('a referee takes an idea to its end, over a bad reply, a gate and a restart', async () => {
  const idea = memoryIdea();
  const participants = IDS.map((id) => manualAgent(id));
  const options = {
    ...optionsOf(idea),
    participants,
    task,
    runId: SLUG,
    track: 'deliberation',
  } as const;
  let referee = await parley.referee(options);
  const seen: string[] = [];

  for (
    let [owed] = parley.pending(referee.snapshot);
    owed;
    [owed] = parley.pending(referee.snapshot)
  ) {
    if (owed.type === 'turn') {
      const turn = await referee.prompt(owed);
      const fact = await referee.judge(owed, seen.length === 0 ? 'Hm.' : parleyReply(turn));
      if (seen.length > 0) expect(fact).toMatchObject({ type: 'turn.accepted' });
      seen.push(fact.type);
    } else if (owed.type === 'question') {
      seen.push((await referee.answer(owed, { choice: 'approve' })).type);
    } else {
      await referee.perform(owed);
    }
    if (seen.length === 2) referee = await parley.referee(options);
  }

  expect(seen).toEqual(expect.arrayContaining(['turn.failed', 'user.answered']));
  expect(await referee.result()).toMatchObject({ status: 'final', slug: SLUG });
  expect(await idea.verify()).toMatchObject({ outcome: 'final', violations: [] });
});

test("an idea's events keep their cursors when it is taken past its design", async () => {
  const idea = memoryIdea();
  const designed = await idea.run(undefined, { until: 'final' });
  const run = await open(idea, { protocol: parley });
  const read = async (after?: string) => {
    const events = [];
    for await (const event of run.events({ after, follow: true })) events.push(event);
    return events;
  };
  expect(await run.result()).toEqual({ ...designed, runDir: run.runDir });
  expect((await run.status()).outcome).toMatchObject({ status: 'final', slug: SLUG });
  const before = await read();
  expect(before[0]).toMatchObject({ event: 'run_started', protocol: 'parley' });
  expect(before.at(-1)).toMatchObject({ event: 'run_completed', status: 'final' });

  const agents = (await run.needs()).agents.map(({ id }) => idea.agent(id));
  await run.resume({ agents, until: 'complete', onQuestion: () => ({ choice: 'approve' }) });
  const after = await read(before.at(-1)?.cursor);
  expect(after.at(-1)).toMatchObject({ event: 'run_completed', status: 'complete' });
  expect(await read()).toEqual([...before, ...after]);
  const replies = (await run.transcript()).filter(({ event }) => event === 'turn_completed');
  expect(replies).toHaveLength(idea.launches.length);
});
