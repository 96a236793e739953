import assert from 'node:assert/strict';
import { sha256, type Fact, type RunPage, type RunStore } from '@plenum/core';
import { direction, journalContract, locked, MANIFEST, same } from './journal-contract.js';
import type { ContractCase } from './transport-contract.js';

/** Makes a new, empty store. */
export type StoreMaker = () => RunStore | Promise<RunStore>;

const LOST = { code: 'LEASE_LOST' };
const UNSTORABLE = 'NUL \0, \\u0000, and half a pair: \uD83D, \uDE00.';

/** Run `n` was created at second `n`, unless another is given. */
function create(store: RunStore, n: number, second = n): Promise<void> {
  const createdAt = new Date(second * 1000).toISOString();
  return locked(store.open(`run-${n}`).journal, async (journal) => {
    await journal.writeManifest({ ...MANIFEST, createdAt });
    await journal.append(direction(`of ${n}`));
    await journal.offer(direction(`for ${n}`));
    await journal.texts.put(`text ${n}`);
  });
}

const idsOf = ({ runs }: RunPage): string[] => runs.map(({ reference }) => reference);

const CASES: Record<string, (store: RunStore) => Promise<void>> = {
  async 'a run is listed from its first manifest on, and looking for one creates none'(store) {
    const { reference, journal } = store.open('run-1');
    assert.equal(reference, 'run-1');
    await journal.readManifest();
    await locked(journal, () => Promise.resolve());
    same(await store.list(), { runs: [], next: null });

    await create(store, 1);
    const [run] = (await store.list()).runs;
    assert.equal(run?.protocol, MANIFEST.protocol);
    assert.equal(new Date(run.updatedAt ?? '').toISOString(), run.updatedAt);
  },

  async 'an id that could be a path is refused'(store) {
    for (const id of ['', '..', '../run', 'a/b', 'a\0']) {
      assert.throws(() => store.open(id), { code: 'INVALID_RUN_ID' });
      await assert.rejects(store.delete(id), { code: 'INVALID_RUN_ID' });
    }
  },

  async 'pages hold each run once, newest first, while runs are added, changed and deleted'(store) {
    for (const n of [3, 1, 5, 2]) await create(store, n);
    await create(store, 4, 3);
    const first = await store.list({ limit: 2 });
    same(idsOf(first), ['run-5', 'run-4']);

    await create(store, 6);
    await create(store, 1);
    await store.delete('run-4');
    const second = await store.list({ limit: 2, after: first.next });
    same(idsOf(second), ['run-3', 'run-2']);
    const last = await store.list({ limit: 1, after: second.next });
    same([idsOf(last), last.next], [['run-1'], null]);
  },

  async 'deleting takes all of one run, and nothing of another'(store) {
    await create(store, 1);
    await create(store, 2);
    same([await store.delete('run-1'), await store.delete('run-1')], [true, false]);
    same(idsOf(await store.list()), ['run-2']);

    const gone = store.open('run-1').journal;
    same([await gone.readManifest(), await gone.read(), await gone.offers()], [null, [], []]);
    await assert.rejects(gone.texts.get(sha256('text 1')), { code: 'TEXT_MISSING' });
    const kept = store.open('run-2').journal;
    same([await kept.read(), (await kept.offers()).length], [[direction('of 2')], 1]);
    assert.equal(await kept.texts.get(sha256('text 2')), 'text 2');
  },

  async 'a lease holds one run, against other runners and against deleting'(store) {
    await create(store, 1);
    await locked(store.open('run-1').journal, async () => {
      await assert.rejects(store.delete('run-1'), { code: 'RUN_LOCKED' });
      await create(store, 2);
    });
    same(idsOf(await store.list()), ['run-2', 'run-1']);
  },

  async 'only the holder of the lease writes facts and manifests'(store) {
    await create(store, 1);
    const old = store.open('run-1').journal;
    await locked(old, async () => old.confirmLock?.());
    await locked(store.open('run-1').journal, async (holder) => {
      for (const other of [old, store.open('run-1').journal]) {
        await assert.rejects(other.append(direction('late')), LOST);
        if (other.appendUnlessOffered)
          await assert.rejects(other.appendUnlessOffered([direction('late')]), LOST);
        await assert.rejects(other.writeManifest({ ...MANIFEST, input: 'late' }), LOST);
        await assert.rejects(async () => other.confirmLock?.(), LOST);
      }
      same(await holder.read(), [direction('of 1')]);
      same((await holder.readManifest())?.input, MANIFEST.input);
    });
  },

  async 'a call of a run is reserved by one caller, until the run is deleted'(store) {
    await create(store, 1);
    const reserve = async (id: string, number: number) =>
      store.open(id).journal.reserveCall?.(number);
    const rivals = await Promise.all([1, 1, 1, 1].map((number) => reserve('run-1', number)));
    same(rivals.sort(), [false, false, false, true]);
    same([await reserve('run-1', 2), await reserve('run-2', 1)], [true, true]);
    await store.delete('run-1');
    same([await reserve('run-1', 1), await reserve('run-2', 1)], [true, false]);
  },

  async 'facts that are appended together keep their order, and never pass an offer'(store) {
    const facts = ['c', 'a', 'b'].map(direction);
    await locked(store.open('run').journal, async (journal) => {
      if (journal.appendUnlessOffered) same(await journal.appendUnlessOffered(facts), true);
      else for (const fact of facts) await journal.append(fact);
      await journal.offer(direction('offered'));
      same((await journal.appendUnlessOffered?.([direction('late')])) ?? false, false);
    });
    same(await store.open('run').journal.read(), facts);
  },

  async 'NUL and lone surrogates survive'(store) {
    const fact = { ...direction(UNSTORABLE), text: UNSTORABLE } as Fact;
    await locked(store.open('run').journal, async (journal) => {
      await journal.writeManifest({ ...MANIFEST, input: UNSTORABLE });
      await journal.append(fact);
      await journal.offer(fact);
      await journal.texts.put(UNSTORABLE);
    });
    const { journal } = store.open('run');
    assert.equal((await journal.readManifest())?.input, UNSTORABLE);
    same([await journal.read(), (await journal.offers())[0]?.fact], [[fact], fact]);
    // A text is known by its UTF-8, in which a lone surrogate is U+FFFD.
    assert.equal(sha256(await journal.texts.get(sha256(UNSTORABLE))), sha256(UNSTORABLE));
  },
};

/**
 * What every `RunStore` must do, with all of `journalContract`, for any test runner:
 * `for (const { name, run } of storeContract(makeStore)) it(name, run);`
 */
export function storeContract(makeStore: StoreMaker): ContractCase[] {
  const ofJournals = journalContract(async () => {
    const store = await makeStore();
    return () => store.open('run').journal;
  });
  const ofStores = Object.entries(CASES).map(([name, check]) => ({
    name,
    run: async () => check(await makeStore()),
  }));
  return [...ofJournals, ...ofStores];
}
