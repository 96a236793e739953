import { PGlite } from '@electric-sql/pglite';
import { afterAll, describe, expect, test } from '@jest/globals';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { council, openRun, type RunStore, type TimedRunEvent } from 'plenum';
import { postgresStore, type Queryable } from 'plenum/postgres';
import { scriptedSeat, type CouncilScript } from 'plenum/testing';
import { agentEnvironment } from '../../src/launchers/command/environment.js';
import { migrate, type Query } from '../../src/stores/postgres/schema.js';
import { emptyDir } from './scratch-dir.js';
import { testStore } from './store-cases.js';

const pglite = new PGlite();
afterAll(() => pglite.close());

let made = 0;
const newSchema = () => `store_${++made}`;

const meet = (store: RunStore, script?: CouncilScript, more = {}) =>
  council({ topic: 'Tabs?', agents: [scriptedSeat('a', script)], store, runId: 'run', ...more });

describe('on PGlite', () => testStore(() => postgresStore(pglite, { schema: newSchema() })));

test('a text comes back with its lone surrogates', async () => {
  const { texts } = postgresStore(pglite).open('run').journal;
  expect(await texts.get(await texts.put('\0 \uD83D'))).toBe('\0 \uD83D');
});

test('the texts of a run that never started are deleted too', async () => {
  const store = postgresStore(pglite);
  const { texts } = store.open('unstarted').journal;
  const hash = await texts.put("A workflow's input.");
  expect(await store.delete('unstarted')).toBe(false);
  await expect(texts.get(hash)).rejects.toMatchObject({ code: 'TEXT_MISSING' });
});

test("a round's summary is saved while the seats still vote, and before their votes", async () => {
  const store = postgresStore(pglite, { schema: newSchema() });
  const kinds = async () =>
    (await store.open('run').journal.read()).map((fact) =>
      'kind' in fact ? fact.kind : fact.type,
    );
  await meet(store, async ({ kind }) => {
    while (kind === 'vote' && !(await kinds()).includes('published')) await sleep(5);
  });
  const slow = await kinds();
  expect(slow.join()).toMatch(/^(position,){5}merge,published,(vote,){5}published$/);

  await store.delete('run');
  await meet(store);
  expect(await kinds()).toEqual(slow);
});

describe('while a commit is on its way', () => {
  /** Unlike PGlite, a server takes time, in which the runner works ahead. */
  const server: Queryable = {
    query: (statement, values) => sleep(1).then(() => pglite.query(statement, values)),
  };

  test('a vote that was worked out ahead gives way to a direction', async () => {
    const store = postgresStore(server, { schema: newSchema() });
    const direction = { type: 'user.directed', task: 'said', at: '', text: 'Use spaces.' } as const;
    let offered: Promise<void> | undefined;
    const heardIn = new Set<number>();
    const result = await meet(store, async ({ kind, round, prompt }) => {
      if (kind !== 'vote') return;
      if (prompt.includes(direction.text)) heardIn.add(round);
      await (offered ??= store.open('run').journal.offer(direction));
    });
    expect(result).toMatchObject({ status: 'consensus', rounds: 3 });
    expect([...heardIn]).toEqual([3]);
  });

  test('a machine that throws fails its run and not the process, and the turns are kept', async () => {
    const store = postgresStore(server, { schema: newSchema() });
    const everySeatSpoke = ({ context }: { context: { spoken: unknown[] } }) => {
      if (context.spoken.length > 0) throw new Error('A faulty guard.');
      return false;
    };
    const machine = council.machine.provide({ guards: { everySeatSpoke } });
    const options = { topic: 'Tabs?', agents: [scriptedSeat('a')], store, runId: 'run' };
    await expect(council.with({ machine })(options)).rejects.toThrow('A faulty guard.');
    expect(await store.open('run').journal.read()).toHaveLength(5);
  });
});

describe('a runner whose lease another has taken', () => {
  const frees: (() => Promise<void>)[] = [];
  afterAll(() => Promise.all(frees.map((free) => free())));

  async function takeOver(schema: string) {
    await pglite.query(`update ${schema}.runs set lease = '0'`);
    const { journal } = postgresStore(pglite, { schema }).open('run');
    frees.push(await journal.lock());
    return { journal, facts: await journal.read(), manifest: await journal.readManifest() };
  }

  test('writes no fact, manifest or output, and reports no outcome', async () => {
    const schema = newSchema();
    const cwd = emptyDir();
    const events: TimedRunEvent[] = [];
    let taken: ReturnType<typeof takeOver> | undefined;
    const script: CouncilScript = async ({ kind }) =>
      void (kind === 'vote' && (await (taken ??= takeOver(schema))));
    const more = { cwd, output: 'out.md', onEvent: (event: TimedRunEvent) => events.push(event) };
    const run = meet(postgresStore(pglite, { schema }), script, more);

    await expect(run).rejects.toMatchObject({ code: 'LEASE_LOST' });
    const { journal, facts, manifest } = await taken!;
    expect([await journal.read(), await journal.readManifest()]).toEqual([facts, manifest]);
    expect(fs.existsSync(path.join(cwd, 'out.md'))).toBe(false);
    expect(events.at(-1)).toMatchObject({ event: 'error', code: 'LEASE_LOST' });
    expect(events.map(({ event }) => event)).not.toContain('run_completed');
  });

  test('stops the agents that are still at work', async () => {
    const schema = newSchema();
    let taken: Promise<unknown> | undefined;
    const untilStopped: CouncilScript = async ({ signal }) => {
      const stopped = new Promise((resolve) => signal?.addEventListener('abort', resolve));
      await Promise.all([stopped, (taken ??= takeOver(schema))]);
      return undefined;
    };
    const run = meet(postgresStore(pglite, { schema, leaseMs: 300 }), untilStopped);
    await expect(run).rejects.toMatchObject({ code: 'LEASE_LOST' });
  });
});

describe('a connection that breaks', () => {
  const broken = () => Object.assign(new Error('read ECONNRESET'), { code: 'ECONNRESET' });
  const isWrite = (statement: string) => /^select \S+\.write\(/.test(statement);

  test('after each commit has nothing stored or paid for twice', async () => {
    const schema = newSchema();
    await postgresStore(pglite, { schema }).list();
    const seen = new Set<string>();
    let lostWrites = 0;
    const flaky: Queryable = {
      async query(statement, values) {
        const result = await pglite.query(statement, values);
        const key = JSON.stringify([statement, values]);
        const isRead = statement.startsWith('select') && !isWrite(statement);
        if (seen.delete(key) || isRead) return result;
        seen.add(key);
        lostWrites += Number(isWrite(statement));
        throw broken();
      },
    };
    const called: string[] = [];
    const store = postgresStore(flaky, { schema });
    const { usage } = await meet(store, ({ id }) => void called.push(id));

    const facts = await store.open('run').journal.read();
    const accepted = facts.filter(({ type }) => type === 'turn.accepted').map(({ task }) => task);
    expect(accepted.sort()).toEqual(called.sort());
    expect(new Set(called).size).toBe(usage.calls);
    expect(lostWrites).toBeGreaterThan(3);
  });

  test('after a commit, just as an offer comes, still reports the commit', async () => {
    const schema = newSchema();
    const said = (text: string) => ({ type: 'user.directed', task: text, at: '', text }) as const;
    let hasBroken = false;
    const flaky: Queryable = {
      async query(statement, values) {
        const result = await pglite.query(statement, values);
        if (hasBroken || !isWrite(statement)) return result;
        hasBroken = true;
        await postgresStore(pglite, { schema }).open('run').journal.offer(said('offered'));
        throw broken();
      },
    };
    const { journal } = postgresStore(flaky, { schema }).open('run');
    const unlock = await journal.lock();
    expect(await journal.appendUnlessOffered?.([said('once')])).toBe(true);
    await unlock();
    expect(await journal.read()).toEqual([said('once')]);
  });

  test('is an error of verify, and no violation', async () => {
    const schema = newSchema();
    await meet(postgresStore(pglite, { schema }));
    const failing: Queryable = {
      query: (statement, values) =>
        statement.includes('.texts') ? Promise.reject(broken()) : pglite.query(statement, values),
    };
    const run = await openRun('run', { store: postgresStore(failing, { schema }) });
    await expect(run.verify()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
  });
});

describe('migrations', () => {
  const STEPS = [
    'create table plenum.notes (body text); insert into plenum.notes values (1);',
    'alter table plenum.notes add author text;',
  ];
  const inSchema = (schema: string) =>
    (async (statement) =>
      (await pglite.query(statement.replaceAll('plenum.', `${schema}.`))).rows) as Query;

  test('each runs once, keeps the rows, and is undone if it fails', async () => {
    const query = inSchema('steps');
    await migrate(query, 'steps', STEPS.slice(0, 1));
    await expect(migrate(query, 'steps', [...STEPS, 'perform 1 / 0;'])).rejects.toThrow('by zero');
    expect(await query('select * from plenum.notes')).toEqual([{ body: '1' }]);
    await migrate(query, 'steps', STEPS);
    await migrate(query, 'steps', STEPS);
    expect(await query('select * from plenum.notes')).toEqual([{ body: '1', author: null }]);
  });

  test('a newer schema is refused by name', async () => {
    await postgresStore(pglite, { schema: 'newer' }).list();
    await pglite.query('insert into newer.migrations values (99)');
    await expect(meet(postgresStore(pglite, { schema: 'newer' }))).rejects.toMatchObject({
      code: 'STORE_TOO_NEW',
      message: expect.stringContaining('"newer" has version 99'),
    });
  });
});

test.each([
  ['postgres://me:hunter2@db.invalid:5433/app?sslmode=require', 'postgres://db.invalid:5433/app'],
  ['POSTGRESQL://me:hun@ter2@db.invalid/app', 'postgres://db.invalid/app'],
  ['postgres://db.invalid/app?password=hunter2', 'postgres://db.invalid/app'],
  ['postgres://me:hunter2@/app?host=/run/sockets', 'postgres://localhost/app'],
])('%s is called %s', (url, name) => expect(postgresStore(url).name).toBe(name));

test.each([
  'hunter2',
  'mysql://me:hunter2@db.invalid/app',
  'postgres://me:123/hunter2@db.invalid/app',
  'postgres://me:123?hunter2=@db.invalid/app',
  'postgres://me:hunter2#@db.invalid/app',
])('%s is refused, and not repeated', (url) => {
  const message = expect.not.stringContaining('hunter2');
  expect(() => postgresStore(url)).toThrow(
    expect.objectContaining({ code: 'INVALID_STORE', exitCode: 2, message }),
  );
});

test("an agent gets no store's login", () => {
  const env = { PLENUM_STORE: 'postgres://db.invalid/app', PGPASSWORD: 'hunter2', LANG: 'C' };
  expect(agentEnvironment(env)).toEqual({ LANG: 'C' });
  expect(agentEnvironment({ PGPASSWORD: 'for checks' })).toEqual({ PGPASSWORD: 'for checks' });
});
