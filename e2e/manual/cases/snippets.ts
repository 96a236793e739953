// The JavaScript and TypeScript blocks, compiled strictly and run against the built package.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@jest/globals';
import { KEY } from '../../../packages/adapters/test/model-api/mock.js';
import { scriptedModels } from '../support/models.js';
import { ROOT } from '../support/pages.js';
import { compile, snippet, type Surroundings } from '../support/snippet.js';
import { namesOf, stage } from '../support/stage.js';
import type { Case } from '../support/typed.js';

const OPTIONS = `const options = 'Postgres or Redis?';`;
const COUNCIL = `import { council } from 'plenum'; const topic = 'Postgres?';`;

const example = (name: string) => fs.readFileSync(path.join(ROOT, 'examples', name), 'utf8');

/** A machine that is owed one turn by the agent `mine`, and then any checks. */
const oneTurn = (kind: string, value: string, checks = '[]') => `
  import { owes, type Fact, type Task, type TurnAccepted } from 'plenum/machines';
  import { assign, setup } from 'xstate';
  type Context = { commit: string; value?: ${value}; ran?: string };
  const owed = ({ commit, value, ran }: Context): Task[] =>
    value === undefined ? [{ type: 'turn', id: 'turn', kind: '${kind}', agent: 'mine', round: 1 }] : ran ? [] : ${checks};
  const machine = setup({
    types: {} as { context: Context; input: Context; output: Context; events: Fact<TurnAccepted<'${kind}', ${value}>> },
    actions: {
      record: assign(({ event }) =>
        event.type === 'turn.accepted' ? { value: event.value } : event.type === 'checks.ran' ? { ran: event.results[0]?.name } : {}),
    },
  }).createMachine({
    context: ({ input }) => input,
    initial: 'working',
    states: {
      working: { ...owes(owed), always: { guard: ({ context }) => owed(context).length === 0, target: 'done' } },
      done: { type: 'final' },
    },
    output: ({ context }) => context,
  });`;

const STORED = `${COUNCIL}
  import { openRun } from 'plenum';
  import { memoryStore } from 'plenum/adapters';
  import { scriptedSeat } from 'plenum/testing';
  const store = memoryStore(), runId = 'first';
  await council({ topic, agents: [scriptedSeat('a')], store, runId });`;

const decides = (before = '') =>
  snippet({ before }, async (run, at) => {
    expect(await run()).toBe('converged A scripted recommendation. []');
    expect(namesOf(at.newCalls())).toEqual(['claude', 'codex']);
    expect(at.git('status', '--short', '--ignored')).toBe('');
  });

/** For a snippet that hands its cases to node:test. */
const passesContract = (before: string) =>
  snippet({ before }, async (run) => {
    expect(await run()).toMatch(/^\S pass [1-9]\d*\n\S fail 0$/m);
  });

/** e2e/temporal runs the like of these, from examples/temporal, against a server. */
const compiles =
  (surroundings: Surroundings): Case =>
  async (block) =>
    void (await compile(stage(), block, surroundings));

export const SNIPPETS: Record<string, Case> = {
  'README.md#plenum js': decides(),
  'docs/library.md#the-library ts': decides(),
  'docs/decide.md#from-a-program ts': decides(OPTIONS),
  'docs/decide.md#a-choice-that-a-program-can-act-on ts': snippet({}, async (run) => {
    expect(await run()).toBe('Agreed on postgres');
  }),

  'docs/agents.md#presets ts': snippet({ before: OPTIONS }, async (run, at) => {
    await run();
    const calls = at.newCalls();
    expect(namesOf(calls)).toEqual(['claude', 'codex']);
    const claude = calls.find(({ name }) => name === 'claude');
    expect(claude?.args.join(' ')).toContain('--model opus --effort high');
  }),

  'docs/council.md#from-code ts': snippet({}, async (run, at) => {
    expect(await run()).toContain('A scripted decision.');
    expect(at.newCalls()).toHaveLength(11);
  }),

  'docs/panel.md#from-a-program ts': snippet({}, async (run) => {
    expect(await run()).toBe("held by all [ 'claude', 'codex' ] No model made this claim.");
  }),

  'docs/review.md#from-code js': snippet({}, async (run, at) => {
    at.git('switch', '--quiet', '--create', 'feature');
    at.write('README.md', 'An FTP client.\n');
    at.git('commit', '--quiet', '--all', '--message=Rename');
    at.script({ codex: { findings: [{ title: 'It speaks HTTP' }] } });
    expect(await run()).toBe('confirmed README.md 1 It speaks HTTP');
  }),

  'docs/model-apis.md#from-code ts': snippet(
    { before: COUNCIL, after: 'console.log((await council({ topic, agents })).status);' },
    async (run, at) => {
      const { models } = await scriptedModels(at);
      at.env.ANTHROPIC_API_KEY = KEY;
      expect(await run()).toBe('consensus');
      expect(models()).toEqual(['claude-haiku-4-5', 'gemini-2.5-pro', 'qwen3-32b']);
    },
  ),

  // e2e/hosts runs the like of this outside Node. The page also promises a panel there.
  'docs/hosts.md#hosts ts': snippet(
    {
      before: `import { memoryHost, panel } from 'plenum';
        import { scriptedPanelist } from 'plenum/testing';`,
      after: `const agents = [scriptedPanelist('a'), scriptedPanelist('b')];
        console.log((await panel({ question: 'Why?', agents, host: memoryHost })).status);`,
    },
    async (run) => expect(await run()).toBe('converged\nanswered'),
  ),

  'docs/traces.md#traces ts': snippet(
    {
      before: `${COUNCIL}
        import { scriptedSeat } from 'plenum/testing';
        const agents = [scriptedSeat('ann')];`,
      after: 'console.log(result.status);',
    },
    async (run) => expect(await run()).toBe('consensus'),
  ),

  'docs/library.md#agents ts': snippet(
    {
      before: `${COUNCIL}
        import { google } from '@ai-sdk/google';
        import { claude } from 'plenum/adapters';
        async function ask(content: string, signal: AbortSignal): Promise<string> {
          const body = JSON.stringify({ model: 'asked', messages: [{ role: 'user', content }] });
          const url = process.env.OPENAI_BASE_URL + '/chat/completions';
          const response = await fetch(url, { method: 'POST', body, signal });
          return JSON.parse(await response.text()).choices[0].message.content;
        }`,
    },
    async (run, at) => {
      const { asked, models } = await scriptedModels(at);
      await run();
      expect(models()).toEqual(['asked', 'gemini-2.5-pro']);
      // The function's one seat speaks and then votes, so the council has held both its rounds.
      expect(asked).toHaveLength(2);
      expect(at.newCalls()[0]?.args).toContain('opus');
    },
  ),

  // e2e/postgres runs the like of this against a server.
  'docs/stores.md#stores ts': compiles({
    before: `import { scriptedSeat } from 'plenum/testing';
      const databaseUrl = 'postgres://db.invalid/app', topic = 'Tabs?', agents = [scriptedSeat('a')];`,
  }),

  'docs/stores.md#listing-and-deleting ts': snippet(
    {
      before: `${COUNCIL}
        import { memoryStore, scriptedSeat } from 'plenum/testing';
        const store = memoryStore();
        for (let n = 0; n < 53; n++) await council({ topic, agents: [scriptedSeat('a')], store });`,
      after: 'console.log(runs.length, older.length, (await store.list()).runs.length);',
    },
    async (run) => expect(await run()).toBe('50 3 50'),
  ),

  'docs/stores.md#a-store-of-your-own ts': passesContract(`
    import { test } from 'node:test';
    import { memoryStore as makeStore, storeContract } from 'plenum/testing';`),

  'docs/library.md#stored-runs ts': snippet(
    {
      before: `import { openRun, parley } from 'plenum';
        import { claude, codex } from 'plenum/adapters';
        const cwd = process.cwd(), task = 'Add retries', participants = [claude(), codex()];`,
      after: `console.log(result.status === 'paused' && result.pause.reason);`,
    },
    async (run, at) => {
      expect(await run()).toBe('gate');
      const { results } = (await at.sh('plenum verify --json')).json();
      expect(results).toMatchObject([{ ok: true, outcome: 'complete' }]);
    },
  ),

  'docs/service.md#read-a-run ts': snippet({ before: STORED }, async (run) => {
    const lines = (await run()).split('\n');
    expect(lines[0]).toBe("[ 'A scripted decision.' ]");
    expect(lines).toHaveLength(1 + 11);
  }),

  'docs/service.md#follow-a-run ts': snippet(
    {
      before: `${STORED}
        const run = await openRun(runId, { store }), { signal } = new AbortController();
        const send = ({ event }: { event: string }) => console.log(event);
        let lastCursor: string | undefined;`,
    },
    async (run) => {
      expect(await run()).toMatch(/^run_started\n[^]*turn_completed\n[^]*run_completed$/);
    },
  ),

  'docs/service.md#watch-the-agents-write ts': snippet(
    {
      before: `${COUNCIL}
        import { scriptedSeat } from 'plenum/testing';
        const agents = [scriptedSeat('a', ({ live }) => void live?.text('Thinking. '))];`,
    },
    async (run) => {
      expect(await run()).toBe('Thinking. '.repeat(11).trim());
    },
  ),

  'docs/service.md#from-your-own-agent ts': snippet(
    {
      before: `${COUNCIL}
        import { functionAgent } from 'plenum/adapters';
        async function* generate(_prompt: string) { yield* ['One tw', 'o three']; }`,
      after: `await council({ topic, agents: [writer], budget: { maxCalls: 1 }, onLive: (it) => 'text' in it && console.log(it.text.trim()) });`,
    },
    async (run) => {
      expect(await run()).toBe('One\ntwo\nthree');
    },
  ),

  'docs/library.md#in-your-own-machine ts': snippet(
    {
      before: `${COUNCIL}
        import { fromRun } from 'plenum';
        import { scriptedSeat } from 'plenum/testing';
        import { createActor, setup, toPromise } from 'xstate';
        const cwd = process.cwd(), agents = [scriptedSeat('a')];`,
      after: `const actor = createActor(launch).start();
        await toPromise(actor);
        console.log(actor.getSnapshot().value);`,
    },
    async (run, at) => {
      expect(await run()).toBe('decided');
      expect((await at.sh('plenum verify launch')).stdout).toContain('consensus');
    },
  ),

  'docs/library.md#instructions-and-context ts': snippet(
    {
      before: `${COUNCIL}
        import { scriptedSeat } from 'plenum/testing';
        const seen = new Set<string>();
        const agents = [scriptedSeat('a', ({ kind, prompt }) => {
          seen.add([kind, prompt.includes('40 jobs'), prompt.includes('rolled back')].join(' '));
          return {};
        })];`,
      after: 'console.log([...seen].join());',
    },
    async (run) => expect(await run()).toBe('position true false,merge false false,vote true true'),
  ),

  'docs/library.md#changing-a-protocol ts': snippet(
    {
      before: `${COUNCIL}
        import { scriptedSeat } from 'plenum/testing';
        const agents = [scriptedSeat('a', () => ({ objection: 'Too soon.' }))];`,
      after: `console.log(result.status === 'consensus' && result.dissent?.length);`,
    },
    async (run) => expect(await run()).toBe('5'),
  ),

  'docs/library.md#changing-a-protocol ts 2': snippet(
    {
      before: `${COUNCIL} import { scriptedSeat } from 'plenum/testing';`,
      after: `const { status } = await patientCouncil({ topic, agents: [scriptedSeat('a')] });
        console.log(status, patientCouncil.version);`,
    },
    async (run) => expect(await run()).toBe('consensus 1+changed'),
  ),

  'docs/library.md#a-loop-of-your-own ts': snippet(
    {
      before: `${COUNCIL}
        import { manualAgent, type Turn } from 'plenum/adapters';
        import { scriptedSeat } from 'plenum/testing';
        const askTheUser = async (_: string) => ({ choice: 'continue' });
        const ask = async ({ prompt, ...turn }: Turn & { prompt: string }) =>
          (await scriptedSeat('a').launcher.launch({ turn, prompt, access: 'none', timeoutMs: 60_000 })).text;`,
      after: 'console.log(result.status, result.usage.calls);',
    },
    async (run) => expect(await run()).toBe('consensus 11'),
  ),

  'docs/library.md#replies-in-json ts': snippet(
    {
      before: `import { accepted, defineProtocol, turn } from 'plenum';
        import { z } from 'zod';
        ${oneTurn('ballot', 'boolean')}`,
      after: `const jury = defineProtocol({ name: 'jury', machine, turns: { ballot } });
        const mine = ({ attempt }: { attempt: number }) => ({ holds: attempt === 1 ? 'yes' : true });
        const result = await jury({ input: { commit: '' }, agents: [mine] });
        console.log(result.status === 'completed' && result.output.value, result.usage.calls);`,
    },
    async (run) => expect(await run()).toBe('true 2'),
  ),

  'docs/library.md#commits-workspaces-and-checks ts': snippet(
    {
      before: `import { accepted, defineProtocol } from 'plenum';
        import { execFileSync } from 'node:child_process';
        ${oneTurn('notes', 'string', `[{ type: 'checks', id: 'checks', commit }]`)}`,
      after: `const commit = execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' }).trim();
        const mine = () => 'Sound.';
        const result = await inspection({ cwd: '.', input: { commit }, agents: [mine] });
        console.log(result.status === 'completed' && [result.output.value, result.output.ran].join(' '));`,
    },
    async (run) => expect(await run()).toBe('Sound. readme'),
  ),

  'docs/library.md#a-protocol-of-your-own ts': snippet(
    {
      before: `import { accepted, defineProtocol, frame, FRAMING_RULE, openRun, rejected } from 'plenum';
        import { owes, type Fact, type Task, type TurnAccepted } from 'plenum/machines';
        import { assign, setup } from 'xstate';
        type Trial = { claim: string; ballot?: string };
        const duty = (_: Trial): Task[] => [{ type: 'turn', id: 'b', kind: 'ballot', agent: 'juror', round: 1 }];
        const machine = setup({
          types: {} as { context: Trial; input: Trial; output: Trial; events: Fact<TurnAccepted<'ballot', string>> },
          actions: { record: assign(({ event }) => (event.type === 'turn.accepted' ? { ballot: event.value } : {})) },
        }).createMachine({
          context: ({ input }) => input,
          initial: 'voting',
          states: {
            voting: { ...owes(duty), always: { guard: ({ context }) => 'ballot' in context, target: 'done' } },
            done: { type: 'final' },
          },
          output: ({ context }) => context,
        });
        const juror = ({ prompt }: { prompt: string }) => (prompt.includes('It is a race.') && asked++ > 0 ? 'yes' : 'maybe');
        let asked = 0;
        const input = { claim: 'It is a race.' }, agents = [juror], cwd = process.cwd(), runId = 'trial';`,
      after: `console.log(result.status !== 'paused' && result.output.ballot, (await run.status()).usage.calls);`,
    },
    async (run) => expect(await run()).toBe('yes 2'),
  ),

  'docs/library.md#adapters-of-your-own-and-tests ts': passesContract(`
    import { mkdtempSync } from 'node:fs';
    import { test } from 'node:test';
    import { fileJournal } from 'plenum/adapters';
    import { journalContract } from 'plenum/testing';
    function makeJournal() {
      const dir = mkdtempSync('journal-');
      return () => fileJournal(dir);
    }`),

  'docs/library.md#adapters-of-your-own-and-tests ts 2': snippet(
    {
      before: `import { decide } from 'plenum'; import { scriptedPeer } from 'plenum/testing'; ${OPTIONS}`,
      after: 'console.log(status);',
    },
    async (run) => expect(await run()).toBe('impasse'),
  ),

  'docs/transports.md#your-own-transport ts': passesContract(`
    ${example('custom-transport/stored-deck.ts')}
    import { it } from 'node:test';
    const myTransport = storedDeck;
    async function newEmptyStore(): Promise<Store> {
      let row = {};
      return { load: async () => row, save: async (files) => void (row = files) };
    }`),

  'docs/temporal.md#a-worker ts': compiles({}),
  'docs/temporal.md#workers-on-several-machines ts': compiles({
    before: `import type { Recipe } from 'plenum/temporal'; declare const recipes: Record<string, Recipe>;`,
  }),
  'docs/temporal.md#a-client ts': compiles({
    before: `import type { Client } from '@temporalio/client'; declare const client: Client;`,
  }),
};
