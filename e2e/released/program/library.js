// A run through the library. `command-line.js` has the same functions.
import { council, decide, openRun, parley } from 'plenum';
import { manualAgent } from 'plenum/adapters';
import { jury } from './jury.js';
import { play, sitting } from './script.js';

const { story, manual, reference } = sitting;
const cwd = process.cwd();

const agents = story.agents.map((id) => {
  if (id === manual) return manualAgent(id);
  const writesFiles = story.protocol === 'parley' && id !== story.withoutFiles;
  const delivery = writesFiles ? 'workspace' : 'reply';
  return { id, launcher: { adapter: 'scripted', delivery, launch: play } };
});

const START = {
  parley: (options) => parley({ ...options, task: story.text, participants: agents }),
  council: (options) => council({ ...options, topic: story.text, agents }),
  decide: (options) => decide({ ...options, options: story.text, peers: agents }),
  jury: (options) =>
    jury({ ...options, input: { claim: story.text, jurors: story.agents }, agents }),
};

const controls = ({ approves, maxCalls }) => ({
  ...(approves && {
    onQuestion: ({ kind }) => (kind === 'gate' ? { choice: 'approve' } : undefined),
  }),
  ...(maxCalls && { budget: { maxCalls } }),
});
const ending = ({ status, pause }) => pause?.reason ?? status;

export const open = () => openRun(reference, { cwd, protocols: [jury] });

export const runnerPid = () => process.pid;

export const start = async (how) =>
  ending(await START[story.protocol]({ cwd, ...story.options, ...controls(how) }));

export const resume = async (how) =>
  ending(await (await open()).resume({ agents, ...controls(how) }));

export const approve = async () => (await open()).approve();

export const answer = async (text) => (await open()).answer(text);

export const next = async () => (await (await open()).next()).turns;

export async function submit(turn, reply) {
  const { accepted, problems } = await (await open()).submit(reply, turn);
  if (!accepted) throw new Error(`${turn} was sent back: ${problems.join(' ')}`);
}
