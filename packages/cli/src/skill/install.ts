import path from 'node:path';
import { editOf, homeOf, readConfigText, type FileEdit } from '@plenum/adapters/internal';
import { sha256 } from '@plenum/core/text';
import type { Context } from '../shell/context.js';
import { VERSION } from '../version.js';

/** Where each host looks for skills, under the home folder or the project. */
export const SKILL_FOLDERS = {
  claude: '.claude/skills',
  agents: '.agents/skills',
  codex: '.codex/skills',
  gemini: '.gemini/skills',
} as const;

export type SkillTarget = keyof typeof SKILL_FOLDERS;

export interface SkillCopy {
  target: string;
  file: string;
  /** A `stale` copy is another version's, untouched. A `modified` one holds someone's own words. */
  state: 'missing' | 'current' | 'stale' | 'modified';
  version: string | null;
}

const STAMP = /\n<!-- plenum (\S+) ([0-9a-f]{64}) -->\n*$/;

export function skillFolder(
  context: Context,
  target: SkillTarget,
  scope: 'user' | 'project',
): string {
  return path.join(scope === 'user' ? homeOf(context.env) : context.root, SKILL_FOLDERS[target]);
}

export function skillCopy(skill: string, target: string, folder: string): SkillCopy {
  const file = path.join(folder, 'plenum/SKILL.md');
  const text = readConfigText(file);
  if (text === undefined) return { target, file, state: 'missing', version: null };
  const [, version = null, hash] = STAMP.exec(text) ?? [];
  const body = text.replace(STAMP, '');
  const older = sha256(body) === hash ? 'stale' : 'modified';
  return { target, file, state: body === skill ? 'current' : older, version };
}

/** The stamp lets a later version tell its predecessor's text from the user's. */
export function planSkill(skill: string, { file }: SkillCopy): FileEdit[] {
  return editOf(file, () => `${skill}\n<!-- plenum ${VERSION} ${sha256(skill)} -->\n`);
}
