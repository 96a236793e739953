import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from '../system/git.js';
import { removeTree } from './remove-tree.js';

/** The settings that decide what a checkout holds and how it reads. Hooks and signing stay behind. */
const COPIED_SETTING =
  /^(?:(?:filter|diff|merge|submodule)\..+\.|core\.(?:autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|attributesfile|excludesfile|sparsecheckout)|user\.(?:name|email)$|extensions\.objectformat$|lfs\.url$|remote\..+\.(?:url|fetch|promisor|partialclonefilter)$)/;
const SHARED_FILES = ['shallow', 'info/exclude', 'info/attributes'];
const NO_PUSH = '/dev/null/a workspace cannot push';

type Setting = [key: string, value: string];

const OWN_SETTINGS: Setting[] = [
  ['core.repositoryformatversion', '1'],
  ['core.bare', 'false'],
  ['core.logallrefupdates', 'true'],
  ['gc.auto', '0'],
  // Without an identity, git would tell the agent to change the user's global settings.
  ['user.name', 'Plenum'],
  ['user.email', 'plenum@plenum.invalid'],
];

export interface PrivateRepository {
  /** The git directory to make. What was there is removed, except submodules that git fetched. */
  gitDir: string;
  /** The content of `HEAD`: a commit, or `ref: …`. */
  head: string;
  /** Whether to copy the index and the sparse patterns too. */
  withIndex?: boolean;
}

/**
 * Makes a git directory that reads the objects of `source` and has copies of its branches, tags
 * and settings, so that no git command in it changes the source. `git clone --shared` would refuse
 * to borrow from a shallow clone, and would leave out the filters.
 */
export async function makePrivateRepository(
  source: Git,
  { gitDir, head, withIndex }: PrivateRepository,
): Promise<void> {
  const kinds = ['refs/heads', 'refs/tags', 'refs/remotes'];
  const [places, refs, settings] = await Promise.all([
    source.run(['rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir']),
    source.attempt(['for-each-ref', '--format=%(objectname) %(refname)', ...kinds]),
    source.list(['config', '--list', '-z']),
  ]);
  const [ownDir = '', commonDir = ''] = places.split('\n');
  for (const name of existsSync(gitDir) ? readdirSync(gitDir) : []) {
    if (name !== 'modules') removeTree(join(gitDir, name));
  }
  for (const folder of ['objects/info', 'refs/heads', 'info']) {
    mkdirSync(join(gitDir, folder), { recursive: true });
  }
  writeFileSync(join(gitDir, 'objects/info/alternates'), `${join(commonDir, 'objects')}\n`);
  writeFileSync(join(gitDir, 'packed-refs'), refs.bytes);
  writeFileSync(join(gitDir, 'config'), configOf(settings, withIndex));
  writeFileSync(join(gitDir, 'HEAD'), `${head}\n`);

  const copy = (from: string, name: string): void => {
    if (!existsSync(join(from, name))) return;
    // Keep the index's timestamp: git compares it with the files' times to detect recent edits.
    cpSync(join(from, name), join(gitDir, name), { preserveTimestamps: true, dereference: true });
  };
  for (const name of SHARED_FILES) copy(commonDir, name);
  if (!withIndex) return;
  const indexes = readdirSync(ownDir).filter((name) => /^(?:index$|sharedindex\.)/.test(name));
  for (const name of [...indexes, 'info/sparse-checkout']) copy(ownDir, name);
}

/** Makes `dir` the checkout of a git directory. */
export function linkTo(dir: string, gitDir: string): void {
  removeTree(join(dir, '.git'));
  writeFileSync(join(dir, '.git'), `gitdir: ${gitDir}\n`);
}

function configOf(listed: readonly string[], maySparse = false): string {
  const copied = listed.flatMap((entry): Setting[] => {
    const [key = '', ...lines] = entry.split('\n');
    if (!COPIED_SETTING.test(key) || (key.startsWith('core.sparse') && !maySparse)) return [];
    const setting: Setting = [key, lines.length > 0 ? lines.join('\n') : 'true'];
    const isRemote = key.startsWith('remote.') && key.endsWith('.url');
    return isRemote ? [setting, [key.replace(/url$/, 'pushurl'), NO_PUSH]] : [setting];
  });
  return [...OWN_SETTINGS, ...copied].map(configEntry).join('');
}

function configEntry([key, value]: Setting): string {
  const quoted = (text: string): string =>
    `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  const [section = '', ...rest] = key.split('.');
  const name = rest.pop() ?? '';
  const header = rest.length > 0 ? `${section} ${quoted(rest.join('.'))}` : section;
  return `[${header}]\n\t${name} = ${quoted(value)}\n`;
}
