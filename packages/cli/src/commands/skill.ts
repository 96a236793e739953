import { applyEdits, hasDeck } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import { Option, type Command } from 'commander';
import { propose, withPreview, type PreviewFlags } from '../agents/preview.js';
import { show, shownPath, type Context } from '../shell/context.js';
import { planSkill, SKILL_HOSTS, skillCopies, type SkillPlace } from '../skill/install.js';
import { planMetadata } from '../skill/project-metadata.js';
import { skillText } from '../skill/text.js';
import { VERSION } from '../version.js';

type Flags = PreviewFlags & SkillPlace & { force?: boolean };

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
    .addOption(
      new Option('--target <host>', 'the agent whose skills folder to use').choices([
        ...SKILL_HOSTS,
        'all',
      ]),
    )
    .addOption(scope.choices(['user', 'project']).default('user'))
    .option('--dest <dir>', 'use this skills folder instead');
}

async function install(context: Context, flags: Flags): Promise<void> {
  const skill = await skillText();
  const look = () => skillCopies(context, skill, flags, ['claude', 'agents']);
  const copies = look();
  const edited = copies.find(({ state }) => state === 'modified');
  if (edited && !flags.force) {
    throw new UsageError('SKILL_MODIFIED', `${edited.file} holds changes of someone's own.`, {
      next: 'Nothing was written. Add --force to replace it.',
    });
  }
  const edits = copies.flatMap(({ file }) => planSkill(skill, file));
  if (!flags.dryRun) applyEdits(context, edits);
  const verb = flags.dryRun ? 'Would write' : 'Wrote';
  const lines = copies.map(
    ({ file, state }) =>
      `${state === 'current' ? 'Up to date:' : verb} ${shownPath(context, file)}`,
  );
  const json = { schema_version: 1, version: VERSION, applied: !flags.dryRun, skills: look() };
  show(context, json, ...lines);
}

async function status(context: Context, flags: Flags): Promise<void> {
  const skills = skillCopies(context, await skillText(), flags, SKILL_HOSTS);
  const [edit] = hasDeck(context) ? await planMetadata(context) : [];
  const behind = edit?.before === undefined ? 'missing' : 'stale';
  const project = !hasDeck(context) ? 'no-deck' : edit ? behind : 'current';
  const rows = skills.map((copy) => [copy.target, copy.state, copy.version ?? '-', copy.file]);
  show(
    context,
    { schema_version: 1, version: VERSION, skills, project },
    [['TARGET', 'STATE', 'VERSION', 'FILE'], ...rows],
    `Project metadata: ${project}${edit ? '. Run `plenum skill sync-project`.' : ''}`,
  );
}
