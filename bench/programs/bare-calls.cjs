// The floor for `decide`: makes the listed calls, those of one step at once, and parses the replies.
const { spawn } = process.getBuiltinModule('node:child_process');
const { readFileSync } = process.getBuiltinModule('node:fs');

const { command, args, steps } = JSON.parse(readFileSync(process.argv[2], 'utf8'));

function call({ turnFile, prompt }) {
  return new Promise((resolve) => {
    const child = spawn(command, args, { env: { ...process.env, PLENUM_TURN: turnFile } });
    let reply = '';
    child.stdout.on('data', (chunk) => (reply += chunk));
    child.on('close', () => resolve(JSON.parse(reply)));
    child.stdin.end(prompt);
  });
}

(async () => {
  for (const step of steps) await Promise.all(step.map(call));
})();
