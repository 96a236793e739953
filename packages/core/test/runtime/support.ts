import { scriptedPeer, scriptedSeat } from 'plenum/testing';
import type { CouncilScript, DecideScript } from 'plenum/testing';
import { assign, setup } from 'xstate';
import { accepted, council, decide, defineProtocol, rejected } from '../../src/api.js';
import type { RunOptions } from '../../src/api.js';
import { functionAgent, memoryJournal } from '../../src/index.js';
import type { Agent, Fact, FunctionTurn, Journal } from '../../src/index.js';
import { owes, type Task, type TurnAccepted } from '../../src/machines.js';

// Scripted runs of three protocols, on the memory host.

export interface Tally {
  voters: string[];
  votes: Record<string, boolean>;
}

export function tallyMachine(prefix = 'vote') {
  const owed = ({ voters, votes }: Tally): Task[] =>
    voters
      .filter((agent) => !(agent in votes))
      .map((agent) => ({ type: 'turn', id: `${prefix}:${agent}`, kind: 'vote', agent, round: 1 }));
  return setup({
    types: {} as {
      context: Tally;
      events: Fact<TurnAccepted<'vote', boolean>>;
      input: { voters: string[] };
      output: Tally['votes'];
    },
    guards: { enoughVoted: ({ context }) => owed(context).length === 0 },
    actions: {
      record: assign(({ context, event }) =>
        event.type === 'turn.accepted'
          ? { votes: { ...context.votes, [event.agent]: event.value } }
          : {},
      ),
    },
  }).createMachine({
    context: ({ input }) => ({ voters: input.voters, votes: {} }),
    initial: 'voting',
    states: {
      voting: { ...owes(owed), always: { guard: 'enoughVoted', target: 'counted' } },
      counted: { type: 'final' },
    },
    output: ({ context }) => context.votes,
  });
}

export const tallyTurns = {
  vote: () => ({
    prompt: 'Yes or no?',
    accept: ({ text }: { text: string }) =>
      /^(yes|no)$/.test(text) ? accepted(text === 'yes') : rejected('Say yes or no.'),
  }),
};

export const tally = defineProtocol({ name: 'tally', machine: tallyMachine(), turns: tallyTurns });

const IDS = ['ann', 'bo', 'cy'];
const SEATS = IDS.map((agent) => ({ title: `Seat of ${agent}`, lens: 'cost', agent }));

/** The options of one run, with each call that its agents get. */
function scripted<TOwn>(make: (id: string) => Agent, own: (agents: Agent[]) => TOwn) {
  const calls: FunctionTurn[] = [];
  const agents = IDS.map(make).map(({ id, launcher }): Agent => {
    const launch: typeof launcher.launch = async (request) => {
      calls.push({ ...request.turn, prompt: request.prompt } as FunctionTurn);
      return { ...(await launcher.launch(request)), usage: { costUsd: 1 } };
    };
    return { id, launcher: { ...launcher, launch } };
  });
  const journal = memoryJournal();
  return { calls, agents, journal, options: { ...own(agents), journal } };
}

export const councilRun = (script?: CouncilScript) =>
  scripted(
    (id) => scriptedSeat(id, script),
    (agents) => ({ topic: 'Ship on Friday?', seats: SEATS, agents }),
  );

export const decideRun = (script?: DecideScript) =>
  scripted(
    (id) => scriptedPeer(id, script),
    (peers) => ({ options: 'Postgres or Redis?', peers }),
  );

export const tallyRun = () =>
  scripted(
    (id) => functionAgent(id, () => 'yes'),
    (agents) => ({ input: { voters: IDS }, agents }),
  );

export const PROTOCOLS = [
  { name: 'council', protocol: council, start: councilRun, status: 'consensus', kind: 'vote' },
  { name: 'decide', protocol: decide, start: decideRun, status: 'converged', kind: 'synthesis' },
  { name: 'tally', protocol: tally, start: tallyRun, status: 'completed', kind: 'vote' },
] as unknown as {
  name: string;
  protocol: typeof tally;
  start: typeof tallyRun;
  status: string;
  kind: string;
}[];

export function warningsOf(warnings: string[]): RunOptions['onEvent'] {
  return (event) => void (event.event === 'warning' && warnings.push(event.message));
}

/** A copy of a stored run, with other facts. */
export async function withFacts(journal: Journal, edit: (facts: Fact[]) => Fact[]) {
  const copy = { ...memoryJournal(), texts: journal.texts };
  const manifest = await journal.readManifest();
  if (manifest) await copy.writeManifest(manifest);
  for (const fact of edit(await journal.read())) await copy.append(fact);
  return copy;
}
