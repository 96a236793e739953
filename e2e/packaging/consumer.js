// A project of someone else's that depends on Plenum.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { checkout, folder, run, using } from './support.js';

const manifest = JSON.parse(fs.readFileSync(path.join(checkout, 'package.json'), 'utf8'));
const { xstate, typescript } = manifest.devDependencies;

export const NEWEST = [`xstate@${xstate}`, `typescript@${typescript}`];
export const OLDEST = [`xstate@${manifest.peerDependencies.xstate.slice(1)}`, 'typescript@5.9'];

const EXAMPLES = {
  'embed-decide': /converged after 5 calls/,
  'council-in-machine': /Agreed after 11 scripted calls/,
  orchestrator: /consensus in round 3/,
  'changed-guard': /Still standing: QA Engineer/,
  'own-loop': /consensus after 12 scripted replies/,
  'jury/main': /upheld in round 2/,
  'custom-launcher/main': /converged after 3 requests/,
  'custom-transport/main': /is final/,
};

const compilerOptions = {
  target: 'ES2023',
  module: 'NodeNext',
  types: ['node'],
  strict: true,
  noUncheckedIndexedAccess: true,
  skipLibCheck: false,
  rootDir: 'src',
  outDir: 'out',
};

export function install(name, specs) {
  const dir = folder(name);
  fs.writeFileSync(path.join(dir, 'package.json'), '{ "private": true, "type": "module" }');
  run(dir, 'npm', ['install', '@types/node@20', ...specs]);
  return dir;
}

/** The demo takes a Parley idea to its end, with the bin as each of its agents. */
export function assertDemoRuns(bin) {
  assertDemoFinished(run(using.HOME, bin, ['demo', '--json'], using));
}

export function assertDemoFinished(stdout) {
  const { event, status } = JSON.parse(stdout.trim().split('\n').at(-1));
  assert.deepEqual({ event, status }, { event: 'run_completed', status: 'complete' });
}

/** Compiles the examples and the type tests there, and runs the examples. */
export function assertLibraryWorks(dir, specifierOf = (entry) => entry) {
  const copy = (from, to) => {
    const text = fs.readFileSync(path.join(checkout, from), 'utf8');
    const target = path.join(dir, 'src', to);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, text.replace(/(?<=from ')plenum[\w/]*/g, specifierOf));
  };
  const helpers = [
    'custom-launcher/service-agent',
    'custom-transport/stored-deck',
    'jury/protocol',
  ];
  for (const name of [...Object.keys(EXAMPLES), ...helpers])
    copy(`examples/${name}.ts`, `${name}.ts`);
  for (const file of ['types.test-d.ts', 'poll.ts'])
    copy(`packages/adapters/test/api/${file}`, file);
  fs.writeFileSync(path.join(dir, 'tsconfig.json'), JSON.stringify({ compilerOptions }));

  run(dir, 'node', ['node_modules/typescript/bin/tsc'], using);
  for (const [name, expected] of Object.entries(EXAMPLES)) {
    assert.match(run(dir, 'node', [`out/${name}.js`], using), expected);
  }

  const sameXState = `import { StateMachine } from 'xstate';
    import { councilMachine } from '${specifierOf('plenum/machines')}';
    console.log(councilMachine instanceof StateMachine);`;
  assert.equal(run(dir, 'node', ['--input-type=module', '-e', sameXState], using), 'true\n');
}
