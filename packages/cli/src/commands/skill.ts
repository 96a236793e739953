import path from 'node:path';
import { applyEdits, hasDeck } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import { Option, type Command } from 'commander';
import { propose, withPreview, type PreviewFlags } from '../agents/preview.js';
import { shownPath, type Context } from '../shell/context.js';
import { planSkill, SKILL_FOLDERS, skillCopy, skillFolder } from '../skill/install.js';
import type { SkillTarget } from '../skill/install.js';
import { planMetadata } from '../skill/project-metadata.js';
import { skillText } from '../skill/text.js';
import { VERSION } from '../version.js';
import { formatTable } from '../views/format.js';

const TARGETS = Object.keys(SKILL_FOLDERS) as SkillTarget[];

interface Flags extends PreviewFlags {
  target?: SkillTarget | 'all';
  scope: 'user' | 'project';
  dest?: string;
  force?: boolean;
}

export function register(command: Command, context: Context): void {
  withPlaces(command.command('install'))
    .description('Install the skill that teaches a host agent to use Plenum')
    .option('--force', 'replace a copy that someone has edited')
    .option('--dry-run', 'show where it would go, and write nothing')
    .action((flags: Flags) => install(context, flags));
  withPlaces(command.command('status', { isDefault: true }))
    .description("Show the skill's installed copies, and whether the deck's metadata is current")
    .action((flags: Flags) => status(context, flags));
  withPreview(command.command('sync-project'))
    .description('Bring parley-deck/meta/version.json up to date, and nothing else')
    .action(async (flags: Flags) =>
      propose(context, flags, { edits: await planMetadata(context) }),
    );
}

function withPlaces(command: Command): Command {
  const scope = new Option('--scope <scope>', 'under your home folder, or in the project');
  return command
    .addOption(new Option('--target <host>', 'whose folder of skills').choices([...TARGETS, 'all']))
    .addOption(scope.choices(['user', 'project']).default('user'))
    .option('--dest <dir>', 'any other folder of skills');
}

async function copiesOf(context: Context, flags: Flags, byDefault: SkillTarget[]) {
  const skill = await skillText();
  const { target, scope, dest } = flags;
  if (dest !== undefined) return [skillCopy(skill, 'dest', path.resolve(context.cwd, dest))];
  const targets = target === 'all' ? TARGETS : target ? [target] : byDefault;
  return targets.map((name) => skillCopy(skill, name, skillFolder(context, name, scope)));
}

async function install(context: Context, flags: Flags): Promise<void> {
  const copies = await copiesOf(context, flags, ['claude', 'agents']);
  const edited = copies.find(({ state }) => state === 'modified');
  if (edited && !flags.force) {
    throw new UsageError('SKILL_MODIFIED', `${edited.file} holds changes of someone's own.`, {
      next: 'Nothing was written. Add --force to replace it.',
    });
  }
  const skill = await skillText();
  const edits = copies.flatMap((copy) => planSkill(skill, copy));
  if (!flags.dryRun) applyEdits(context, edits);
  if (context.json) {
    const skills = await copiesOf(context, flags, ['claude', 'agents']);
    context.printJson({ schema_version: 1, version: VERSION, applied: !flags.dryRun, skills });
    return;
  }
  for (const { file, state } of copies) {
    const verb = flags.dryRun ? 'Would write' : 'Wrote';
    context.print(`${state === 'current' ? 'Up to date:' : verb} ${shownPath(context, file)}`);
  }
}

async function status(context: Context, flags: Flags): Promise<void> {
  const skills = await copiesOf(context, flags, TARGETS);
  const [edit] = hasDeck(context) ? await planMetadata(context) : [];
  const behind = edit?.before === undefined ? 'missing' : 'stale';
  const project = !hasDeck(context) ? 'no-deck' : edit ? behind : 'current';
  if (context.json) {
    context.printJson({ schema_version: 1, version: VERSION, skills, project });
    return;
  }
  const rows = skills.map(({ target, state, version, file }) => [
    target,
    state,
    version ?? '-',
    file,
  ]);
  context.print(formatTable([['TARGET', 'STATE', 'VERSION', 'FILE'], ...rows]));
  context.print(`Project metadata: ${project}${edit ? '. Run `plenum skill sync-project`.' : ''}`);
}
