import assert from 'node:assert/strict';
import { answerFact, definitionOf } from '@plenum/core';
import { launchSettings } from '../../../core/src/parley/kickoff.js';
import { openIdea } from '../../../core/src/parley/kickoff.js';
import { parley as parleyCall } from '../../../core/src/parley/protocol.js';
import { promptText } from '../../../core/src/parley/kickoff.js';
import { RunState } from '@plenum/core';
import type { IdeaRequest, ParleyPorts, ParleySnapshot, QuestionTask, Run } from '@plenum/core';
import { perform } from '../../../core/src/engine/perform.js';
import { Runner } from '../../../core/src/engine/runner.js';
import { memoryJournal } from '../../src/index.js';
import { memoryIdea, SLUG, type MemoryIdea, type Script } from './memory-idea.js';

export interface Scenario {
  request: Pick<IdeaRequest, 'track' | 'strictGate' | 'autoImplement' | 'requireModelDiversity'>;
  size: number;
  checks: boolean;
  /** From 0 to 99. Each decides one thing, and 0 always takes the smooth way. */
  dice: number[];
}

type State = RunState<ParleySnapshot, ParleyPorts>;

const BRANCH = { name: `feature/${SLUG}`, alsoCode: [] };
const MOST_STEPS = 600;

/**
 * Plays one idea to its end with the real gates, publisher and reader, one task at a time and in
 * any order. It asserts after every step, and resolves to the phase in which the idea ended.
 */
export async function simulate({ request, size, checks, dice }: Scenario): Promise<string> {
  const rolls = [...dice];
  const roll = (): number => rolls.shift() ?? 0;
  const idea = memoryIdea();
  const ids = ['ann', 'bo', 'cy', 'di'].slice(0, size);
  const agents = ids.map((id) => idea.agent(id, unruly(roll), 'one-model'));
  const at = '2026-03-02T09:00:00.000Z';
  const checked = checks || request.autoImplement === true;
  const asked = { ...request, task: 'Retry.', slug: SLUG, participants: agents };
  const prompt = promptText({ ...asked, checks: checked ? 'npm test' : undefined }, at);
  await openIdea(idea.transport, { slug: SLUG, prompt, at, agents: agents.map(launchSettings) });

  const { ports, journal, workspace } = idea;
  const run = { protocol: definitionOf(parleyCall), ports, journal, workspace, agents };
  const runner = await Runner.open(run);
  const { state } = runner;
  for (let step = 0; state.snapshot.status !== 'done'; step++) {
    assert.ok(step < MOST_STEPS, 'The idea never ends.');
    const task = state.pending[state.pending.length > 1 ? roll() % state.pending.length : 0];
    assert.ok(task, `Nothing is owed in ${JSON.stringify(state.snapshot.value)}.`);
    if (task.type === 'question') await runner.accept(answerFact(task, choose(task, roll()), at));
    else assert.equal(await perform(runner, task), undefined);
    await assertStoredIsLive(run, state);
    if (task.type === 'publish') await assertEarned(idea, ids, checked);
  }
  assert.deepEqual(await idea.violations(), []);
  return definitionOf(parleyCall).phase(state.snapshot).phase;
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
  const choice = die > 97 ? 'abandon' : picked;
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
async function assertEarned(idea: MemoryIdea, ids: string[], checked: boolean): Promise<void> {
  const accepting = (text: string): string[] => {
    assert.doesNotMatch(text, /^Status: ❌/m);
    return [...text.matchAll(/^### Signoff: (\w+)/gm)].map(([, agent = '']) => agent).sort();
  };
  if (idea.read('FINAL.md') === '') return;
  assert.deepEqual(accepting(idea.read('consensus.md') || idea.read('FINAL.md')), ids);
  if (!/^status: complete$/m.test(idea.read('IMPLEMENTATION.md'))) return;

  const consensus = idea.read('review/consensus.md');
  const commit = await idea.codebase.tip(BRANCH);
  const reviewers = { fast: 1, standard: Math.min(2, ids.length - 1), deliberation: ids.length };
  const track = /^track: (\w+)/m.exec(idea.read('00-prompt.md'))?.[1] as keyof typeof reviewers;
  assert.ok(accepting(consensus).length >= reviewers[track]);
  assert.match(consensus, /^## Agreed fixes\n\nNone\.$/m);
  assert.ok(consensus.includes(`reviewed-commit: ${commit}`));
  if (checked) assert.notEqual(await idea.codebase.readFile('state', commit), 'broken');
}
