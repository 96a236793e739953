// One sitting of a user with the installed build. It prints what came of it, as JSON.
import fs from 'node:fs';
import * as commandLine from './command-line.js';
import * as library from './library.js';
import { DIRECTION, inStage, play, sitting } from './script.js';

const { step, through, stop = {}, journal, again } = sitting;
const plenum = through === 'library' ? library : commandLine;
const MOST_PAUSES = 20;

/** Kills the runner while one turn is in flight, once a peer's turn of that round is accepted. */
function killMidRound({ kind, round }) {
  const isPeers = (line) =>
    line.includes('"turn.accepted"') &&
    line.includes(`"kind":"${kind}","round":${round}`) &&
    line.endsWith('}');
  const timer = setInterval(() => {
    if (!fs.existsSync(inStage('in-flight'))) return;
    const lines = fs.existsSync(journal) ? fs.readFileSync(journal, 'utf8').split('\n') : [];
    if (round !== undefined && !lines.some(isPeers)) return;
    clearInterval(timer);
    process.kill(plenum.runnerPid(), 'SIGKILL');
  }, 20).unref();
}

async function handIn(turns) {
  for (const turn of turns) {
    await plenum.submit(turn.id, (await play({ turn, prompt: turn.prompt })).text);
  }
}

async function inspect() {
  const run = await library.open();
  const { phase, round, finished, owed, questions, usage } = await run.status();
  const ids = (tasks) => tasks.map(({ id }) => id).sort();
  const { outcome, violations } = await run.verify();
  return {
    ...{ phase, round, finished, outcome, violations },
    ...{ owed: ids(owed), questions: ids(questions), calls: usage.calls },
  };
}

const STEPS = {
  async start() {
    if (stop.kill) killMidRound(stop.kill);
    const how = { approves: !stop.gate, maxCalls: stop.maxCalls };
    const ending = await plenum.start(how);
    if (ending !== 'outside') return ending;
    await handIn(await plenum.next());
    return plenum.resume(how);
  },

  inspect,

  async finish() {
    const goOn = () => (again ? plenum.start : plenum.resume)({ approves: true });
    if (stop.gate) await plenum.approve();
    if (stop.answer) await plenum.answer(DIRECTION);
    let ending = await goOn();
    for (let pauses = 0; pauses < MOST_PAUSES; pauses++) {
      if (ending === 'outside') await handIn(await plenum.next());
      // `--yes` never merges.
      else if (ending === 'gate') await plenum.approve();
      else break;
      ending = await goOn();
    }
    return { ending, ...(await inspect()) };
  },
};

console.log(JSON.stringify(await STEPS[step]()));
