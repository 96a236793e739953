import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { FORGES } from '../../src/forges/index.js';
import { agentEnvironment } from '../../src/launchers/command/environment.js';

const MAY_NAME_A_FORGE = [
  'adapters/src/forges/index.ts',
  'adapters/src/transports/forge/public-names.ts',
  // A released text, which is never edited.
  'core/src/protocols/parley/cooperation.ts',
  // It knows secrets of every vendor by their shape.
  'core/src/documents/secrets.ts',
];
/** Comments, a git attribute, and what belongs to GitHub's agent and not to the forge. */
const NOT_THE_FORGE =
  /^\s*(?:\/\/|\/?\*).*|gitlab-generated|\.github\b|COPILOT_GITHUB_\w+|GitHub Copilot|@github\/copilot/gm;

const sources = ['core', 'adapters', 'cli']
  .flatMap((name) =>
    readdirSync(`packages/${name}/src`, { recursive: true, encoding: 'utf8' }).map(
      (file) => `${name}/src/${file}`,
    ),
  )
  .filter((file) => /(?<!\.generated)\.(?:ts|json)$/.test(file))
  .filter((file) => !MAY_NAME_A_FORGE.includes(file))
  .map((file) => ({
    file,
    code: readFileSync(`packages/${file}`, 'utf8').replace(NOT_THE_FORGE, ''),
  }));

test.each(Object.entries(FORGES))('no code outside its folder names %s', (folder, kind) => {
  const name = new RegExp([kind.name, ...kind.siteVariables].join('|'), 'i');
  const naming = sources.filter(({ code }) => name.test(code)).map(({ file }) => file);
  expect(naming).toContain(`adapters/src/forges/${folder}/${folder}.ts`);
  expect(naming.filter((file) => !file.startsWith(`adapters/src/forges/${folder}/`))).toEqual([]);
});

test.each(Object.values(FORGES))('no agent gets a token that is read for $name', (kind) => {
  const names = [
    ...kind.tokenVariables({
      host: 'codeberg.org',
      isPublic: true,
      isNamed: false,
      namesAny: false,
    }),
    ...kind.tokenVariables({ host: 'example.com', isPublic: false, isNamed: true, namesAny: true }),
    `PLENUM_${kind.name.toUpperCase()}_TOKEN_CODEX_1`,
  ];
  const env = Object.fromEntries(names.map((name) => [name, 'secret']));
  expect(agentEnvironment({ ...env, HOME: '/home' })).toEqual({ HOME: '/home' });
});
