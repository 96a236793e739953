// A run through the command line. `library.js` has the same functions.
import { execFile } from 'node:child_process';
import { sitting } from './script.js';

const { story, reference, bin } = sitting;
let child;

function plenum(args, input = '') {
  return new Promise((resolve, reject) => {
    child = execFile(process.execPath, [bin, ...args, '--json'], (_error, stdout, stderr) => {
      if (child.signalCode === 'SIGKILL') resolve(null);
      else if ([0, 3].includes(child.exitCode)) resolve(stdout);
      else reject(new Error(`plenum ${args.join(' ')}: ${child.exitCode}\n${stdout}${stderr}`));
    });
    child.stdin.end(input);
  });
}

async function run(args, { approves, maxCalls }) {
  const flags = [approves && '--yes', maxCalls && `--max-calls=${maxCalls}`].filter(Boolean);
  const events = await plenum([...args, ...flags]);
  if (events === null) return 'killed';
  const { event, status, reason } = JSON.parse(events.trim().split('\n').at(-1));
  if (child.exitCode !== (event === 'run_paused' ? 3 : 0)) {
    throw new Error(`It exited ${child.exitCode} after ${event}.`);
  }
  return reason ?? status;
}

export const runnerPid = () => child.pid;

export const start = (how) => run(story.args, how);

export const resume = (how) => run(['resume', reference], how);

export const approve = () => plenum(['approve', reference]);

export const answer = (text) => plenum(['answer', reference, text]);

export const next = async () => JSON.parse(await plenum(['next', reference, '--yes'])).turns;

export const submit = (turn, reply) =>
  plenum(['submit', '--run', reference, '--turn', turn, '-'], reply);
