import { fileURLToPath } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { acpAgent, commandAgent, fileJournal, functionAgent, memoryJournal } from 'plenum/adapters';
import type { Journal, Launcher } from 'plenum/adapters';
import { journalContract, launcherContract } from 'plenum/testing';
import type { ContractCase, JournalMaker, LauncherMaker } from 'plenum/testing';
import { agentAt, mockModel, serve, WIRES } from '../model-api/mock.js';
import { emptyDir } from '../stores/scratch-dir.js';

const node = { id: 'a', command: process.execPath, env: {} };

const PROGRAMS = {
  echo: 'process.stdin.pipe(process.stdout)',
  fail: 'process.exit(1)',
  hang: 'setInterval(() => {}, 1000)',
};

const LAUNCHERS: Record<string, LauncherMaker> = {
  function: (behaviour) =>
    functionAgent('a', ({ prompt }) => {
      if (behaviour === 'fail') throw new Error('broken');
      return behaviour === 'echo' ? prompt : new Promise(() => undefined);
    }).launcher,
  command: (behaviour) =>
    commandAgent({ ...node, args: ['-e', PROGRAMS[behaviour]], promptMode: 'stdin' }).launcher,
  ACP: (behaviour) => {
    const program = fileURLToPath(new URL('fixtures/acp-echo.mjs', import.meta.url));
    return acpAgent({ ...node, args: [program, behaviour] }).launcher;
  },
};
for (const wire of WIRES) {
  LAUNCHERS[`${wire} API`] = async (behaviour) => {
    const url =
      behaviour === 'echo'
        ? (await mockModel(({ prompt }) => prompt)).url
        : await serve((_, response) => behaviour === 'fail' && response.writeHead(500).end());
    return agentAt(url, wire).launcher;
  };
}

const JOURNALS: Record<string, JournalMaker> = {
  file() {
    const dir = emptyDir();
    return () => fileJournal(dir);
  },
  memory: () => same(memoryJournal()),
};

const same = (journal: Journal) => () => journal;

describe.each(Object.entries(LAUNCHERS))('the %s launcher', (_, make) => {
  for (const { name, run } of launcherContract(make)) test(name, run);
});

describe.each(Object.entries(JOURNALS))('the %s journal', (_, make) => {
  for (const { name, run } of journalContract(make)) test(name, run);
});

async function broken(contract: ContractCase[]): Promise<string[]> {
  const results = await Promise.allSettled(contract.map(({ run }) => run()));
  return contract.filter((_, index) => results[index]?.status === 'rejected').map((it) => it.name);
}

test('the launcher contract fails a launcher that always says the same', async () => {
  const launch = async () => ({ text: 'Yes.' });
  const contract = launcherContract((): Launcher => ({ adapter: 'x', delivery: 'reply', launch }));
  expect(await broken(contract)).toHaveLength(contract.length);
});

test('the journal contract fails a journal with no lock, and one that forgets', async () => {
  const lock = async () => async () => undefined;
  const unlocked = journalContract(() => same({ ...memoryJournal(), lock }));
  expect(await broken(unlocked)).toEqual(['one runner holds the lock, until it frees it']);
  expect(await broken(journalContract(() => memoryJournal))).toHaveLength(6);
});
