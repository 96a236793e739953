import assert from 'node:assert/strict';
import type { Publication, Transport } from '@plenum/core';

/** Makes a new, empty deck, and returns a function that connects to it afresh at each call. */
export type DeckMaker = () => (() => Transport) | Promise<() => Transport>;

export interface ContractCase {
  name: string;
  /** Rejects if the transport breaks this part of the contract. */
  run: () => Promise<void>;
}

const PROMPT = 'ideas/one/00-prompt.md';
const DRAFT = 'ideas/one/consensus.md';
const ARCHIVED = 'ideas/one/round-01-consensus-aborted-01.md';

type Step = Partial<Publication>;

const CASES: Record<string, (connect: () => Transport) => Promise<void>> = {
  async 'an empty deck has no ideas, and reading one makes none'(connect) {
    assert.deepEqual(await textsOf(connect(), 'one'), {});
    assert.deepEqual([...(await connect().listIdeas())], []);
  },

  async 'what one runner publishes, the next reads exactly'(connect) {
    const writes = {
      [PROMPT]: 'No last line break, trailing space ',
      'ideas/one/round-01/zoë b.md': '✅ é\n',
    };
    await publish(connect(), { writes, opening: true });
    assert.deepEqual(await textsOf(connect(), 'one'), writes);
  },

  async 'ideas are listed in order and read apart, with the open notes'(connect) {
    const two = { 'ideas/one-two/00-prompt.md': 'two\n', 'inbox/a-to-user_one-two_x.md': 'note\n' };
    await publish(connect(), {
      slug: 'one-two',
      writes: { ...two, 'inbox/archived/old.md': 'old\n' },
    });
    await publish(connect(), { writes: { [PROMPT]: 'one\n' } });
    assert.deepEqual([...(await connect().listIdeas())], ['one', 'one-two']);
    assert.deepEqual(await textsOf(connect(), 'one-two'), two);
  },

  async 'moves come before writes, and publishing twice is harmless'(connect) {
    const move = { moves: [{ from: DRAFT, to: ARCHIVED }], writes: { [PROMPT]: 'round 2\n' } };
    await publish(connect(), { writes: { [DRAFT]: 'first\n' } }, move, move);
    assert.deepEqual(await textsOf(connect(), 'one'), {
      [ARCHIVED]: 'first\n',
      [PROMPT]: 'round 2\n',
    });
    await publish(connect(), {
      moves: [{ from: ARCHIVED, to: DRAFT }],
      writes: { [ARCHIVED]: 'new\n' },
    });
    assert.deepEqual(await textsOf(connect(), 'one'), {
      [DRAFT]: 'first\n',
      [ARCHIVED]: 'new\n',
      [PROMPT]: 'round 2\n',
    });
  },

  async 'a move never replaces a file, and nothing of that publication is kept'(connect) {
    const writes = { [DRAFT]: 'second\n', [ARCHIVED]: 'first\n' };
    await publish(connect(), { writes });
    await assert.rejects(
      publish(connect(), { moves: [{ from: DRAFT, to: ARCHIVED }], writes: { [PROMPT]: 'x' } }),
    );
    await publish(connect());
    assert.deepEqual(await textsOf(connect(), 'one'), writes);
  },

  async 'the implementation stage carries the design, and texts come back with LF'(connect) {
    const report = { 'ideas/one/IMPLEMENTATION.md': 'built\n' };
    await publish(
      connect(),
      { writes: { [PROMPT]: '\uFEFFa\r\nb\r\n' } },
      { stage: 'implementation', writes: report },
    );
    assert.deepEqual(await textsOf(connect(), 'one'), { [PROMPT]: 'a\nb\n', ...report });
  },

  async 'no path leads out of the deck, and a refused opening leaves no idea'(connect) {
    for (const path of ['../outside.md', '/outside.md']) {
      await assert.rejects(
        publish(connect(), { writes: { [PROMPT]: 'x', [path]: 'x' }, opening: true }),
      );
    }
    await assert.rejects(async () => connect().read('../one'));
    assert.deepEqual([...(await connect().listIdeas())], []);
  },
};

/**
 * What every `Transport` must do, for any test runner:
 * `for (const { name, run } of transportContract(makeDeck)) it(name, run);`
 */
export function transportContract(makeDeck: DeckMaker): ContractCase[] {
  return Object.entries(CASES).map(([name, check]) => ({
    name,
    run: async () => check(await makeDeck()),
  }));
}

async function publish(transport: Transport, ...steps: Step[]): Promise<void> {
  const slug = steps[0]?.slug ?? 'one';
  await transport.open(slug);
  try {
    for (const step of steps) {
      await transport.publish({
        slug,
        stage: 'design',
        author: 'a',
        description: 'a step',
        writes: {},
        ...step,
      });
    }
  } finally {
    await transport.close(slug);
  }
}

async function textsOf(transport: Transport, slug: string): Promise<Record<string, string>> {
  return Object.fromEntries((await transport.read(slug)).texts);
}
