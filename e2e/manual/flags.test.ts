import { beforeAll, expect, test } from '@jest/globals';
import { linesOf, PAGES } from './support/pages.js';
import { stage } from './support/stage.js';

/** Flags that a page names as those of an agent's program or of an upstream tool. */
const FOREIGN: Record<string, string[]> = {
  'docs/agents.md': ['--restricted', '--mdl', '--reasoning', '--reasoning-effort', '--thinking'],
  'docs/reliability.md': ['--mount'],
  'docs/service.md': ['--include-partial-messages'],
  'docs/upstream.md': ['--auto'],
};
const OTHER_PROGRAM = /^(?:\w+=\S+ )*(?:npm|npx|node|git|e2e\/\S+) /;

const flagsIn = (text: string): string[] => text.match(/(?<![\w-])--[a-z][\w-]*/g) ?? [];

/** The flags in the help of each command, such as `roster set`. */
const helps = new Map<string, string[]>();

beforeAll(async () => {
  const at = stage();
  const read = async (command: string): Promise<void> => {
    const { stdout } = await at.sh(`plenum ${command} --help`);
    const [options = '', commands = ''] = stdout.split('\nCommands:\n');
    helps.set(command, (options.match(/^ {2}-.*?(?= {2}|$)/gm) ?? []).flatMap(flagsIn));
    for (const [, name] of commands.matchAll(/^ {2}([a-z][\w-]*)/gm)) {
      if (name !== 'help') await read(`${command} ${name}`.trim());
    }
  };
  await read('');
});

/** What is wrong with a piece of a page. If it starts with a command, its flags must be that command's. */
function faultsOf(text: string): string[] {
  const [first = '', second = ''] = text.replace(/^plenum /, '').split(' ');
  const command = [`${first} ${second}`, first].find((name) => name !== '' && helps.has(name));
  const hasVerbs = [...helps.keys()].some((name) => name.startsWith(`${command} `));
  const unknown =
    command === undefined ? /^plenum [a-z]/.test(text) : hasVerbs && /^[a-z]/.test(second);
  if (unknown) return [`no such command: ${text}`];
  const known = (command === undefined ? [...helps.values()].flat() : helps.get(command)) ?? [];
  return flagsIn(text).filter((flag) => !known.includes(flag));
}

test.each(PAGES)('the commands and flags of $name are in the help', ({ name, ...page }) => {
  const lines = page.blocks.filter(({ language }) => language === 'sh').flatMap(linesOf);
  const code = [...page.spans, ...lines].filter((text) => !OTHER_PROGRAM.test(text));
  const faults = [...code, ...page.prose.flatMap(flagsIn)].flatMap(faultsOf);
  expect(new Set(faults)).toEqual(new Set(FOREIGN[name]));
});
