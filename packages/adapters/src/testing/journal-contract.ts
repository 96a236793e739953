import assert from 'node:assert/strict';
import { sha256, type Fact, type Journal, type Manifest } from '@plenum/core';
import type { ContractCase } from './transport-contract.js';

/** Makes a new, empty journal, and returns a function that connects to it afresh at each call. */
export type JournalMaker = () => (() => Journal) | Promise<() => Journal>;

const AT = '2000-01-01T00:00:00.000Z';
const AWKWARD = 'é ✅ "quoted" \\ \r\n\u2028 trailing space ';

export const MANIFEST: Manifest = {
  version: 1,
  protocol: 'contract',
  createdAt: AT,
  inputHash: sha256('input'),
  input: { topic: AWKWARD, cap: null },
  agents: [{ id: 'a', adapter: 'function' }],
};

export const direction = (task: string): Fact => ({
  type: 'user.directed',
  task,
  at: AT,
  text: AWKWARD,
});

const CASES: Record<string, (connect: () => Journal) => Promise<void>> = {
  async 'a new journal is empty'(connect) {
    assert.equal(await connect().readManifest(), undefined);
    same(await connect().read(), []);
    same(await connect().offers(), []);
  },

  async 'the last manifest that was written is read back'(connect) {
    const later = { ...MANIFEST, input: 'later' };
    await locked(connect(), (journal) => journal.writeManifest(MANIFEST));
    same(await connect().readManifest(), MANIFEST);
    await locked(connect(), (journal) => journal.writeManifest(later));
    same(await connect().readManifest(), later);
  },

  async 'facts come back exactly and in order, as soon as each append resolves'(connect) {
    const call = { agent: 'a', kind: 'vote', round: 1, attempt: 1, usage: { costUsd: 0.25 } };
    const facts: Fact[] = [
      { type: 'turn.accepted', task: 'z', at: AT, ...call, reply: sha256(''), value: [AWKWARD] },
      ...Array.from({ length: 11 }, (_, index) => direction(`d${index}`)),
    ];
    for (const [index, fact] of facts.entries()) {
      await locked(connect(), async (journal) => {
        await journal.append(fact);
        same(await connect().read(), facts.slice(0, index + 1));
      });
    }
  },

  async 'changing what was read changes nothing that is stored'(connect) {
    await locked(connect(), (journal) => journal.append(direction('kept')));
    const journal = connect();
    (await journal.read()).length = 0;
    same(await journal.read(), [direction('kept')]);
  },

  async 'texts are kept whole under their SHA-256, and may be put twice at once'(connect) {
    for (const text of ['', AWKWARD, `\uFEFF${'long '.repeat(200_000)}`]) {
      const hashes = await Promise.all([connect().texts.put(text), connect().texts.put(text)]);
      same(hashes, [sha256(text), sha256(text)]);
      assert.ok((await connect().texts.get(sha256(text))) === text, 'The text came back changed.');
    }
    await assert.rejects(connect().texts.get(sha256('absent')), { code: 'TEXT_MISSING' });
  },

  async 'one runner holds the lock, until it frees it'(connect) {
    await locked(connect(), () => assert.rejects(connect().lock(), { code: 'RUN_LOCKED' }));
    const tries = await Promise.allSettled([connect().lock(), connect().lock(), connect().lock()]);
    const winners = tries.filter((attempt) => attempt.status === 'fulfilled');
    for (const { value: free } of winners) await free();
    assert.equal(winners.length, 1);
  },

  async 'offers need no lock, keep their order and are no facts until appended'(connect) {
    const offered = ['c', 'a', 'b'].map(direction);
    const waiting = async () => (await connect().offers()).map(({ fact }) => fact);
    await locked(connect(), async (holder) => {
      for (const fact of offered) await connect().offer(fact);
      same(await waiting(), offered);
      same(await holder.read(), []);
      await (await holder.offers())[0]?.remove();
      same(await waiting(), offered.slice(1));
    });
  },
};

/**
 * What every `Journal` must do, for any test runner:
 * `for (const { name, run } of journalContract(makeJournal)) it(name, run);`
 */
export function journalContract(makeJournal: JournalMaker): ContractCase[] {
  return Object.entries(CASES).map(([name, check]) => ({
    name,
    run: async () => check(await makeJournal()),
  }));
}

export async function locked(
  journal: Journal,
  work: (journal: Journal) => Promise<void>,
): Promise<void> {
  const free = await journal.lock();
  await work(journal).finally(free);
}

/** As JSON, since a test runner's sandbox may give equal values different prototypes. */
export function same(actual: unknown, expected: unknown): void {
  assert.deepEqual(
    JSON.parse(JSON.stringify(actual ?? null)),
    JSON.parse(JSON.stringify(expected)),
  );
}
