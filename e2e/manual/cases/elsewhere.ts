// The blocks that this suite does not run, each with the reason.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@jest/globals';
import { linesOf, ROOT, type Block } from '../support/pages.js';
import { commandOf, type Case } from '../support/typed.js';

const read = (file: string) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const commandsOf = (block: Block) => linesOf(block).map(commandOf);

/** Each line is like one pattern, and the file that runs its like still has those words. */
const runBy =
  (...covers: [line: RegExp, file: string, words: string][]): Case =>
  (block) => {
    expect(commandsOf(block)).toEqual(covers.map(([line]) => expect.stringMatching(line)));
    for (const [, file, words] of covers) expect(read(file)).toContain(words);
  };

const { name, version } = JSON.parse(read('package.json'));
const TARBALLS = 'e2e/packaging/tarballs.test.js';
const TEMPORAL = 'e2e/temporal/workflow.test.js';

export const ELSEWHERE: Record<string, Case> = {
  // These need the npm registry.
  'README.md#plenum sh': runBy(
    [/^npm start$/, TARBALLS, 'a fresh clone runs the demo with `npm start`'],
    [/^npm test$/, '.ci/run', 'step npm test'],
  ),
  'docs/library.md#installing sh': runBy(
    [/^npm install git\+\S+$/, 'e2e/packaging/git-url.test.js', 'from a git URL'],
    [new RegExp(`^npm install \\./${name}-${version}\\.tgz$`), TARBALLS, 'from a tarball'],
  ),
  'docs/recipes.md#set-up sh': runBy(
    [/^npm init -y$/, TARBALLS, 'from a tarball'],
    [new RegExp(`^npm install \\./${name}-${version}\\.tgz$`), TARBALLS, 'from a tarball'],
  ),
  'docs/temporal.md#temporal sh': (block) => {
    const installed = Object.keys(JSON.parse(read('e2e/temporal/package.json')).dependencies);
    const temporal = installed.filter((dependency) => dependency.startsWith('@temporalio/'));
    expect(commandsOf(block)).toEqual([`npm install ${temporal.join(' ')}`]);
  },

  // This needs a Temporal server.
  'docs/temporal.md#try-it sh': runBy(
    [/^temporal server start-dev$/, 'e2e/temporal/support/cluster.js', 'start-dev'],
    [/^node worker\.js$/, TEMPORAL, 'worker.js'],
    [/^node client\.js$/, TEMPORAL, 'client.js'],
  ),

  // This needs a browser.
  'docs/service.md#inside-a-service sh': runBy([
    /^npm run service$/,
    'e2e/service/service.test.mjs',
    'service/main.ts',
  ]),

  // A drawing, with nothing to run.
  'docs/architecture.md#architecture text': ({ text }) => expect(text).toContain('─▶'),
};

/** A benchmark or a suite, with any variables and arguments but no second command. */
const SCRIPT =
  /^(?:\w+=\S+ )*(?:npm run (bench)|npm (test)|((?:e2e\/[\w-]+|\.ci)\/run))(?: [^;&|]*)?$/;

/** A case for any block that only starts the project's own scripts, which are too long to run here. */
export function scriptsExist(block: Block): Case | undefined {
  const scripts = commandsOf(block).map((command) => SCRIPT.exec(command));
  if (block.language !== 'sh' || scripts.length === 0 || scripts.includes(null)) return undefined;
  return () => {
    for (const [, bench, test, file] of scripts as RegExpExecArray[]) {
      if (file) {
        fs.accessSync(path.join(ROOT, file), fs.constants.X_OK);
      } else {
        const script: string = JSON.parse(read('package.json')).scripts[bench ?? test];
        fs.accessSync(path.join(ROOT, /scripts\/\S+/.exec(script)?.[0] ?? script));
      }
    }
  };
}
