import assert from 'node:assert/strict';
import { answerFact, definitionOf, PlenumError, RunState } from '@plenum/core';
import type { IdeaRequest, ParleyPorts, QuestionTask, Run } from '@plenum/core';
import { perform } from '../../src/engine/perform.js';
import { Runner } from '../../src/engine/runner.js';
import { amend, type Amendment } from '../../src/protocols/parley/amend.js';
import { launchSettings, openIdea, promptText } from '../../src/protocols/parley/kickoff.js';
import type { ParleySnapshot } from '../../src/protocols/parley/machine/machine.js';
import { parley } from '../../src/protocols/parley/protocol.js';
import { startEdit } from '../../src/protocols/parley/publishing/edit.js';
import { direct } from '../../src/protocols/parley/publishing/inbox.js';
import { publishHeld } from '../../src/protocols/parley/publishing/publish.js';
import { turnsLostBy } from '../../src/protocols/parley/stranded.js';
import { memoryJournal } from '../../../adapters/src/index.js';
import { memoryIdea, SLUG, type MemoryIdea, type Script } from './memory-idea.js';

type State = RunState<ParleySnapshot, ParleyPorts>;

const REQUESTS: Partial<IdeaRequest>[] = [
  { track: 'fast' },
  { track: 'fast' },
  { track: 'standard' },
  { track: 'standard', requireModelDiversity: true },
  { track: 'deliberation' },
  { strictGate: true },
  { autoImplement: true },
];
const BRANCH = { name: `feature/${SLUG}`, alsoCode: [] };
const AT = '2026-03-02T09:00:00.000Z';
/** After so many rolls in a half of the idea everyone behaves, so that it ends. */
const ROLLS = 90;
const MOST_STEPS = 900;

/**
 * Plays one random history with the real validators, publisher and reader, one task at a time and
 * in any order. After every step the stored idea must be the live one, and at the end it must pass
 * `verify`. Resolves to the states that the machine was in, and to what the user did.
 */
export async function simulate(seed: number, plan?: string): Promise<Set<string>> {
  let [bits, rolls] = [Math.imul(seed + 1, 0x9e3779b1) | 1, ROLLS];
  /** From 0 to 99, by xorshift. 0 always takes the smooth way. */
  const roll = (): number => {
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    return rolls-- > 0 ? (bits >>> 0) % 100 : 0;
  };
  const idea = memoryIdea();
  const { ports, journal, workspace } = idea;
  const agents = ['ann', 'bo', 'cy', 'di'].map((id) => idea.agent(id, unruly(roll), 'one-model'));
  const participants = agents.slice(0, 2 + (roll() % 2));
  const request = REQUESTS[seed % REQUESTS.length];
  const checks = roll() < 70 || request.autoImplement ? 'npm test' : undefined;
  const prompt = promptText({ ...request, task: 'Retry.', slug: SLUG, participants, checks }, AT);
  const settings = participants.map(launchSettings);
  await openIdea(idea.transport, { slug: SLUG, prompt, plan, at: AT, agents: settings });

  const run = { protocol: definitionOf(parley), ports, journal, workspace, agents };
  const seen = new Set<string>();
  let runner = await Runner.open(run);
  for (let step = 0; runner.state.snapshot.status !== 'done'; step++) {
    assert.ok(step < MOST_STEPS, 'The idea never ends.');
    const state = runner.state as unknown as State;
    const where = JSON.stringify(state.snapshot.value).replace(/[{}"]/g, '');
    if (where === 'implementation' && !seen.has(where)) rolls = ROLLS * 2;
    seen.add(where);
    const task = state.pending[state.pending.length > 1 ? roll() % state.pending.length : 0];
    assert.ok(task, `Nothing is owed in ${where}.`);
    const act = task.type === 'publish' ? undefined : await interfere(idea, state, roll);
    if (act !== undefined || roll() > 96) {
      seen.add(act ?? 'restart');
      runner = await Runner.open(run);
      continue;
    }
    if (task.type === 'question') await runner.accept(answerFact(task, choose(task, roll()), AT));
    else assert.equal(await perform(runner, task), undefined);
    await assertStoredIsLive(run, state);
    if (task.type === 'publish') await assertEarned(idea, checks !== undefined);
  }
  assert.deepEqual(await idea.violations(), []);
  const paid = idea.launches.flatMap(({ turn }) => (turn.attempt === 1 ? turn.id : []));
  assert.equal(new Set(paid).size, paid.length, 'A turn was asked twice.');
  return seen.add(String(runner.state.snapshot.value));
}

/** Now and then the user steps in between two tasks. Resolves to what the user did. */
async function interfere(idea: MemoryIdea, state: State, roll: () => number) {
  const { idea: record } = state.snapshot.context;
  const { participants } = record.policy;
  const die = roll();
  if (die < 91) return undefined;
  if (die === 91) {
    await idea.transport.publish(direct(await startEdit(idea.ports, AT), `Mind case ${roll()}.`));
    return 'direction';
  }
  if (die < 94) {
    if (record.build.commit === undefined) return undefined;
    const undone = { state: null, attempt: null, own: null };
    idea.codebase.edit(BRANCH.name, die === 92 ? { own: String(roll()) } : undone);
    await idea.codebase.commit(BRANCH, { slug: SLUG, author: 'user', description: 'edit' });
    return 'commit';
  }
  const leaving = participants[roll() % participants.length];
  const isNew = !idea.read('_receipts.jsonl').includes('"di"');
  const changes: Omit<Amendment, 'agents'>[] = [
    participants.length > 2 ? { exclude: [leaving] } : {},
    isNew ? { replace: { [leaving]: 'di' } } : {},
    { track: ['fast', 'standard', 'deliberation'][roll() % 3] },
  ];
  const amendment = { ...changes[die % 3], agents: state.run.agents };
  try {
    const amended = async () => amend(await startEdit(idea.ports, AT), record, amendment);
    const change = await amended();
    if (!change) return undefined;
    await publishHeld(state.scope(), await turnsLostBy(change, state));
    await idea.transport.publish((await amended())!);
    return Object.keys(amendment)[0];
  } catch (error) {
    if (error instanceof PlenumError && /BLOCK_STANDS|TRACK_FORCED/.test(error.code)) return;
    throw error;
  }
}

function unruly(roll: () => number): Script {
  return ({ kind, agent, id }) => {
    const die = roll();
    const note = (to: string, topic: string, blocking: string) => ({
      [`parley-deck/inbox/${agent}-to-${to}_${SLUG}_${topic}.md`]: `---\nblocking: ${blocking}\n---\n\n## Question\n\nAbout ${id}?\n`,
    });
    if (kind === 'goal-check') return { goal: die > 60 ? 'fail' : die > 40 ? 'unsure' : 'pass' };
    if (die > 96) return { reply: null, files: note('user', 'doubt', 'yes') };
    if (/^(implement|fix-up)$/.test(kind)) {
      if (die > 80 && kind === 'fix-up') return { files: {} };
      return die > 50 ? { files: { state: 'broken', attempt: id } } : undefined;
    }
    const notes = { 41: note('user', 'aside', 'yes'), 42: note('all', 'impl-claim', 'no') };
    return {
      files: notes[die as keyof typeof notes] ?? {},
      objections: die > 70 ? 'open' : 'none',
      verdict: die > 84 ? 'block' : die > 70 ? 'reserve' : 'accept',
      findings: die > 55 ? [`[MAJOR] Defect ${die}`] : [],
      disposition: die > 80 ? 'dismissed' : die > 65 ? 'deferred' : 'agreed',
      trackFloor: /^(analysis|review)$/.test(kind)
        ? { 43: 'standard', 44: 'deliberation', 45: 'deliberation' }[die]
        : undefined,
    };
  };
}

function choose({ kind, choices }: QuestionTask, die: number) {
  const onward = choices.filter(({ id }) => id !== 'abandon').reverse();
  const picked =
    kind === 'gate' ? (die > 85 ? 'changes' : 'approve') : onward[die % onward.length]?.id;
  const choice = die > 97 && choices.at(-1)?.id === 'abandon' ? 'abandon' : picked;
  return {
    choice,
    text: choice === 'changes' || choice === 'reply' ? 'Keep it small.' : undefined,
  };
}

async function assertStoredIsLive(run: Run<ParleyPorts>, live: State): Promise<void> {
  const { held, outbox } = live.snapshot.context;
  // A fresh clone has no journal, and needs none once everything is published.
  const journal = held.length + outbox.length === 0 ? memoryJournal() : run.journal;
  assert.deepEqual(standing(await RunState.restore({ ...run, journal })), standing(live));
  if (journal === run.journal) return;
  assert.deepEqual(standing(await RunState.restore(run)), standing(live));
}

function standing({ snapshot: { value, context }, pending }: State): unknown {
  // An abandoned idea leaves no trace of a round that it had only just opened.
  const record = context.idea.status === 'abandoned' ? context.outbox : context;
  return JSON.parse(JSON.stringify({ value, pending, record }));
}

/** Reads the files as a person would, and shares no parser with the product. */
async function assertEarned(idea: MemoryIdea, checked: boolean): Promise<void> {
  const accepting = (text: string): string[] => {
    assert.doesNotMatch(text, /^Status: ❌/m);
    return [...text.matchAll(/^### Signoff: (\w+)/gm)].map(([, agent = '']) => agent).sort();
  };
  if (idea.read('FINAL.md') === '') return;
  const prompt = idea.read('00-prompt.md');
  const ids = /^participants: \[(.*)\]/m.exec(prompt)![1].split(', ');
  // `di` only ever replaces someone, and need not sign what was settled before it came.
  const signers = accepting(idea.read('consensus.md') || idea.read('FINAL.md'));
  assert.deepEqual(
    ids.filter((id) => id !== 'di' && !signers.includes(id)),
    [],
  );
  if (!/^status: complete$/m.test(idea.read('IMPLEMENTATION.md'))) return;

  const consensus = idea.read('review/consensus.md');
  const commit = await idea.codebase.tip(BRANCH);
  const reviewers = { fast: 1, standard: Math.min(2, ids.length - 1), deliberation: ids.length };
  const track = /^track: (\w+)/m.exec(prompt)?.[1] as keyof typeof reviewers;
  assert.ok(accepting(consensus).length >= reviewers[track]);
  assert.match(consensus, /^## Agreed fixes\n\nNone\.$/m);
  assert.ok(consensus.includes(`reviewed-commit: ${commit}`));
  if (checked) assert.notEqual(await idea.codebase.readFile('state', commit), 'broken');
}
