// The recipes, each followed from an empty folder with nothing but the page's own blocks.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@jest/globals';
import { tokenOf } from '../../../packages/adapters/test/support/forge/fake-forge.js';
import { expectExcerpt, transcriptOf } from '../support/excerpt.js';
import { scriptedModels } from '../support/models.js';
import { linesOf, readPage, ROOT, type Block } from '../support/pages.js';
import { compile } from '../support/snippet.js';
import { located, stage, type Stage } from '../support/stage.js';
import { commandOf, type Case } from '../support/typed.js';
import { parse, requested } from './reproducing.js';

const PAGE = readPage('docs/recipes.md');

function blockAt(place: string): Block {
  const found = PAGE.blocks.find(({ id }) => id === `${PAGE.name}#${place}`);
  if (!found) throw new Error(`${PAGE.name} has no block '${place}'.`);
  return found;
}

/** One scenario proves several blocks of a section. It runs once, and must use each of them. */
function recipe(
  heading: string,
  kinds: string[],
  play: (block: (kind: string) => Block) => Promise<void>,
): Record<string, Case> {
  let played: Promise<void> | undefined;
  const used = new Set<string>();
  const prove = (kind: string) => async () => {
    await (played ??= play((asked) => (used.add(asked), blockAt(`${heading} ${asked}`))));
    expect(used).toContain(kind);
  };
  return Object.fromEntries(kinds.map((kind) => [`${PAGE.name}#${heading} ${kind}`, prove(kind)]));
}

/** Types each line of a block, which must exit as its comment says. Returns what they printed. */
async function follow(at: Stage, block: Block): Promise<string> {
  let printed = '';
  for (const line of linesOf(block)) {
    const [, name, value] = /^export (\w+)=(.+)/.exec(line) ?? [];
    const exit = Number(/# exits (\d+)/.exec(line)?.[1] ?? 0);
    if (name) at.env[name] = (await at.sh(`printf %s ${value}`)).stdout;
    else printed += (await at.sh(commandOf(line), exit)).stdout;
    for (const [, file = ''] of line.matchAll(/writes (\S+\.\w+)/g))
      expect(at.read(file)).not.toBe('');
  }
  return printed;
}

/** An empty folder after "Set up". Only the install is not typed, since it needs the registry. */
async function setUp(block = (kind: string) => blockAt(`set-up ${kind}`)): Promise<Stage> {
  const at = stage({ clis: [] });
  for (const name of fs.readdirSync(at.root))
    fs.rmSync(path.join(at.root, name), { recursive: true });
  for (const name of ['chmod', 'curl']) fs.symlinkSync(located(name), path.join(at.bin, name));
  fs.symlinkSync(path.join(ROOT, 'e2e/manual/node_modules'), path.join(at.root, 'node_modules'));
  at.write('scripted/agent.mjs', block('js').text);
  at.write('scripted/agents.toml', block('toml').text);
  await follow(at, block('sh 2'));
  return at;
}

/** Runs `server.mjs` for as long as `use` takes. */
async function serving(at: Stage, use: () => Promise<void>): Promise<void> {
  const server = spawn('node', ['server.mjs'], { cwd: at.root, env: at.env });
  const closed = once(server, 'close');
  try {
    await Promise.race([once(server.stdout, 'data'), closed]);
    await use();
  } finally {
    server.kill('SIGKILL');
    await closed;
  }
}

export const RECIPES: Record<string, Case> = {
  ...recipe('set-up', ['js', 'toml', 'sh 2'], async (block) => {
    const at = await setUp(block);
    expect(at.git('ls-tree', '--name-only', 'origin/main')).toBe('.gitignore\nscripted');
    expect((await at.sh('plenum preflight')).stdout).toMatch(/^ann +ready.*\nbob +ready/m);
  }),

  ...recipe('review-before-a-push', ['sh', 'sh 2', 'text', 'sh 3'], async (block) => {
    const at = await setUp();
    at.write('.git/hooks/pre-push', block('sh').text);
    expectExcerpt(await follow(at, block('sh 2')), block('text').text);
    expect(at.git('ls-remote', 'origin', 'retry')).toBe('');
    expect(await follow(at, block('sh 3'))).toContain('No finding stands.');
    expect(at.git('ls-remote', 'origin', 'retry')).toContain(at.git('rev-parse', 'HEAD'));

    // A branch that the remote has is reviewed from where it stands there.
    at.write('retry.js', '// FIXME\n');
    await at.sh('git commit -am Again && git push origin retry', 1);
    expect((await at.sh('git push origin :retry main:copy')).stdout).toBe('');

    // Taking the word out again is no finding.
    await at.sh('git push --no-verify origin retry');
    at.write('retry.js', 'export const tries = 4;\n');
    await at.sh('git commit -am Mend && git push origin retry');
    const first = await at.sh('git init --bare ../new.git && git push ../new.git main', 1);
    expect(first.stdout).toContain('has no main yet');
  }),

  ...recipe('gate-a-pull-request', ['sh'], async (block) => {
    const at = await setUp();
    await follow(at, block('sh'));
    expect(at.read('findings.md')).toContain('Unfinished work');
  }),

  'docs/recipes.md#gate-a-pull-request yaml': async ({ text }) => {
    const [install, { run, env }] = parse(text).jobs.review.steps.slice(-2);
    expect(install.run.replace(' --global', '')).toBe(linesOf(blockAt('set-up sh')).at(-1));
    const { at, forge } = await requested('github');
    const given = { PR: '1', AGENTS: 'claude,codex', GITHUB_TOKEN: tokenOf('owner') };
    expect(Object.keys(env)).toEqual(expect.arrayContaining(Object.keys(given)));
    Object.assign(at.env, given, { GITHUB_SERVER_URL: forge.origin });
    await at.sh(run, 4);
    expect(JSON.stringify(forge.log)).toContain('Never stops');
  },

  ...recipe('a-service', ['js', 'sh', 'text'], async (block) => {
    const at = await setUp();
    await compile(at, block('js'), {});
    at.write('server.mjs', block('js').text);
    const asks = async () => expectExcerpt(await follow(at, block('sh')), block('text').text);
    const journal = () => at.read('.plenum/runs/ticket-42/journal.jsonl');
    await serving(at, asks);
    const before = journal();
    await serving(at, async () => {
      await asks();
      const other = await fetch('http://127.0.0.1:4310/ticket-42', { method: 'PUT', body: 'No?' });
      expect(other.status).toBe(400);
    });
    expect(journal()).toBe(before);
  }),

  ...recipe('an-orchestrator', ['js', 'console'], async (block) => {
    const at = await setUp();
    await compile(at, block('js'), {});
    at.write('orchestrator.mjs', block('js').text);
    const { command, shown } = transcriptOf(block('console').text);
    expect((await at.sh(command)).stdout).toBe(shown);
  }),

  ...recipe('local-models-only', ['sh', 'text', 'toml', 'sh 2'], async (block) => {
    const at = await setUp();
    expectExcerpt(await follow(at, block('sh')), block('text').text);
    const { models } = await scriptedModels(at);
    at.write('local/agents.toml', block('toml').text);
    expect(await follow(at, block('sh 2'))).toMatch(/qwen3:8b[^]*Meeting Outcome/);
    expect(models()).toEqual(['gemma3:12b', 'qwen3:8b']);
  }),
};
