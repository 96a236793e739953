import path from 'node:path';
import { editOf, homeOf, readConfigText, type FileEdit } from '@plenum/adapters/internal';
import { sha256 } from '@plenum/core/text';
import type { Context } from '../shell/context.js';
import { VERSION } from '../version.js';

/** Each host looks for skills in `.HOST/skills`, under the home folder or the project. */
export const SKILL_HOSTS = ['claude', 'agents', 'codex', 'gemini'];

export interface SkillPlace {
  target?: string;
  scope: 'user' | 'project';
  dest?: string;
}

const STAMP = /\n<!-- plenum (\S+) ([0-9a-f]{64}) -->\n*$/;

/** The copies of `skill` at that place. `usual` are the hosts to look at if none is named. */
export function skillCopies(context: Context, skill: string, place: SkillPlace, usual: string[]) {
  const { target, scope, dest } = place;
  if (dest !== undefined) return [copyIn(path.resolve(context.cwd, dest), 'dest', skill)];
  const base = scope === 'user' ? homeOf(context.env) : context.root;
  const hosts = target === 'all' ? SKILL_HOSTS : target ? [target] : usual;
  return hosts.map((host) => copyIn(path.join(base, `.${host}/skills`), host, skill));
}

/** `stale`: an unedited copy from another version. `modified`: someone has edited it. */
function copyIn(folder: string, target: string, skill: string) {
  const file = path.join(folder, 'plenum/SKILL.md');
  const text = readConfigText(file);
  if (text === undefined) return { target, file, state: 'missing', version: null } as const;
  const [, version = null, hash] = STAMP.exec(text) ?? [];
  const body = text.replace(STAMP, '');
  const older = sha256(body) === hash ? 'stale' : 'modified';
  return { target, file, state: body === skill ? 'current' : older, version } as const;
}

/** Appends a hash, by which a later version can tell whether the user has edited the file. */
export function planSkill(skill: string, file: string): FileEdit[] {
  return editOf(file, () => `${skill}\n<!-- plenum ${VERSION} ${sha256(skill)} -->\n`);
}
