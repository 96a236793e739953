import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { review, type ReviewOptions } from '@plenum/adapters/library';
import { scriptedReviewer } from '@plenum/adapters/testing';
import type { Subject, View } from '@plenum/core';
import { gitRoot } from '../../packages/adapters/src/system/git-repository.js';
import { projectWorkspace } from '../../packages/adapters/src/workspaces/project-workspace.js';
import type { Folder } from '../../packages/adapters/test/support/repository.js';

export const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452000000010000000108060000', 'hex');

export function lines(word: string, count = 12): string {
  return Array.from({ length: count }, (_, at) => `${word} ${at + 1}\n`).join('');
}

/** Every name, mode and byte under a folder, `.git` included. */
export function fingerprint(dir: string | Buffer): string[] {
  return fs.readdirSync(dir, 'buffer').flatMap((name) => {
    const file = Buffer.concat([Buffer.from(dir), Buffer.from('/'), name]);
    const stats = fs.lstatSync(file);
    const line = `${file.toString()} ${stats.mode}`;
    if (stats.isDirectory()) return [line, ...fingerprint(file)];
    const content = stats.isFile() ? fs.readFileSync(file) : fs.readlinkSync(file);
    return `${line} ${createHash('sha1').update(content).digest('hex')}`;
  });
}

export function newRunDir({ env }: Folder): string {
  return join(fs.mkdtempSync(join(env.HOME, 'run-')), 'run');
}

/** Runs a review, and holds that it leaves the checkout alone and nothing behind. */
export async function reviewed(project: Folder, options: Partial<ReviewOptions> = {}) {
  const top = gitRoot(project.root) ?? project.root;
  const before = fingerprint(top);
  const runDir = newRunDir(project);
  const prompts: string[] = [];
  const agents = [scriptedReviewer('scripted', ({ prompt }) => void prompts.push(prompt))];
  const warnings: string[] = [];
  const result = await review({
    ...{ cwd: project.root, env: project.env, runDir, agents, ...options },
    onEvent: (event) => void (event.event === 'warning' && warnings.push(event.message)),
  });
  expect(fingerprint(top)).toEqual(before);
  expect(fs.readdirSync(project.env.TMPDIR)).toEqual([]);

  const { input } = JSON.parse(fs.readFileSync(join(runDir, 'manifest.json'), 'utf8'));
  const json = fs.readFileSync(join(runDir, 'texts', input.subject), 'utf8');
  const subject = JSON.parse(json) as Subject;
  return {
    result,
    subject,
    json,
    prompt: prompts.join('\n'),
    warnings: warnings.join('\n'),
    ...readers(project, subject),
  };
}

function readers(project: Folder, subject: Subject) {
  return {
    /** Each file, with its old name and with why it is skipped. */
    listing: subject.files.map(({ path, oldPath, skipped }) =>
      [oldPath && `${oldPath} ->`, path, skipped && `(${skipped})`].filter(Boolean).join(' '),
    ),
    diffOf: (path: string) => subject.files.find((file) => file.path === path)?.diff,
    view: (name: 'head' | 'base' | 'forAgents') => filesOf(project, subject.views![name]),
  };
}

/** What a copy of the view holds. Bytes are read as Latin-1, and an executable's name ends in `*`. */
export async function filesOf(project: Folder, view: View): Promise<Record<string, string>> {
  const workspace = projectWorkspace({ root: project.root, env: project.env });
  try {
    return contentOf(project.at((await workspace.lend('test', view)).dir));
  } finally {
    await workspace.dispose();
  }
}

export function contentOf(folder: Folder): Record<string, string> {
  const paths = folder.list().filter((path) => !/(?:^|\/)\.git(?:\/|$)/.test(path));
  return Object.fromEntries(
    paths.map((path) => {
      const file = join(folder.root, path);
      const stats = fs.lstatSync(file);
      if (stats.isSymbolicLink()) return [path, `-> ${fs.readlinkSync(file)}`];
      return [stats.mode & 0o100 ? `${path}*` : path, fs.readFileSync(file, 'latin1')];
    }),
  );
}

/** Holds that a review ends as bad input, before any call. */
export async function expectRefusal(
  project: Folder,
  options: Partial<ReviewOptions>,
  code: string,
  cause: RegExp,
) {
  let calls = 0;
  const agents = [scriptedReviewer('scripted', () => void calls++)];
  await expect(reviewed(project, { ...options, agents })).rejects.toMatchObject({
    ...{ code, exitCode: 2 },
    message: expect.stringMatching(cause),
  });
  expect(calls).toBe(0);
  expect(fs.readdirSync(project.env.TMPDIR)).toEqual([]);
}
