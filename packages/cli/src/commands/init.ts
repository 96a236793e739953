import {
  applyEdits,
  deckTransport,
  defaultsOf,
  hasDeck,
  loadRoster,
} from '@plenum/adapters/internal';
import { membershipChanges, membershipOf, planDeck, showRoster } from '@plenum/adapters/internal';
import { newcomersOf, planDeclined } from '@plenum/adapters/internal';
import { TRANSPORTS, type DeckChoices, type ProjectRoster } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import { Option, type Command } from 'commander';
import { saveAnswers } from '../agents/confirm-roster.js';
import { candidatesFor, defaultMember, retiring } from '../agents/first-roster.js';
import { describeUsual } from '../agents/lineup.js';
import { openIdeas } from '../agents/open-ideas.js';
import { requireConfirmation, withBreaking, type PreviewFlags } from '../agents/preview.js';
import { show, shownPath, type Context } from '../shell/context.js';
import { commaList } from '../shell/run-flags.js';
import { rosterTable } from './roster/show.js';

interface Flags extends PreviewFlags, Pick<DeckChoices, 'transport' | 'record'> {
  agents?: string[];
  reconfigure?: boolean;
}

export function register(command: Command, context: Context): void {
  withBreaking(command)
    .addOption(new Option('--transport <name>', 'where the work is published').choices(TRANSPORTS))
    .addOption(
      new Option('--record <where>', "on local-dir: where a new idea's commits go").choices([
        'branch',
        'checkout',
      ]),
    )
    .option('--agents <a,b>', 'the members: roster ids, or ADAPTER[:MODEL[:EFFORT]]', commaList)
    .option('--reconfigure', 'ask the questions again, even if the deck has a roster')
    .action((flags: Flags) => init(context, flags));
}

async function init(context: Context, flags: Flags): Promise<void> {
  const roster = await loadRoster(context);
  const existed = hasDeck(context);
  const { source } = membershipOf(roster);
  const isDeclared = source === 'deck' || source === 'table';
  const isOpenQuestion = !existed || !isDeclared || flags.reconfigure === true;
  const asks = context.interactive && !context.yes && isOpenQuestion;
  if (flags.reconfigure && !asks) {
    throw new UsageError('TERMINAL_REQUIRED', '--reconfigure asks questions at a terminal.', {
      next: 'Leave out --yes and --json, or use --agents or `plenum roster set`.',
    });
  }
  const choices = asks
    ? await (await import('../agents/interview.js')).interview(context, roster, flags)
    : await unattended(context, roster, flags, isDeclared);
  await checkTransport(context, choices.transport);

  const members = choices.members && [...choices.members, ...retiring(roster, choices.members)];
  const { edits, after } = await planDeck(roster, { record: flags.record, ...choices, members });
  if (isDeclared && !asks) requireConfirmation(membershipChanges(roster, after), flags);
  applyEdits(context, edits);
  // Remember the agents that were not chosen, so that the next run does not offer them as new.
  if (members) saveAnswers(context, () => planDeclined(context, newcomersOf(after)));

  const transport = deckTransport(context);
  const files = edits.map(({ file }) => shownPath(context, file));
  const now = await loadRoster(context);
  const rows = await showRoster(now, {});
  const { record = 'checkout' } = defaultsOf(now);
  const usesOwnBranch = transport === 'local-dir' && record === 'branch';
  // An idea commits a new deck's files only where it commits to the user's branch.
  const commit = (existed || usesOwnBranch) && files.length > 0 ? 'commit these files, then ' : '';
  // On a forge an idea starts from the remote, and other clones learn the transport from there.
  const push =
    transport !== 'local-dir' && files.length > 0 && 'commit and push these files, then ';
  show(
    context,
    { schema_version: 1, created: !existed, transport, record, files, roster: rows },
    files.length > 0 ? `Wrote ${files.join(', ')}.` : 'The deck is set up already.',
    `Transport: ${transport ?? ''}${usesOwnBranch ? ', with each idea on a branch of its own' : ''}`,
    rows.length > 0
      ? rosterTable(rows)
      : `No roster is declared. ${await describeUsual(context, now)}`,
    `Next: ${push || commit}plenum run "TASK"`,
  );
}

/** The choices when nothing is asked. A roster is declared only with `--agents` or `--yes`. */
async function unattended(
  context: Context,
  roster: ProjectRoster,
  { agents, transport }: Flags,
  isDeclared: boolean,
): Promise<DeckChoices> {
  if (!agents && (isDeclared || !context.yes)) return { transport };
  const { proposed } = candidatesFor(roster, agents);
  if (!agents && proposed.length < 2) return { transport };
  const members = await Promise.all(proposed.map((spec) => defaultMember(context, roster, spec)));
  return { transport, members };
}

async function checkTransport(context: Context, wanted: Flags['transport']): Promise<void> {
  const current = deckTransport(context);
  if (current === undefined || wanted === undefined || wanted === current) return;
  const open = (await openIdeas(context)).map(({ slug }) => slug).join(', ');
  if (open === '') return;
  throw new UsageError(
    'IDEAS_OPEN',
    `The transport stays ${current} while ideas are open: ${open}.`,
    { next: 'Finish or abandon them first, or open an idea named meta-protocol-change-transport.' },
  );
}
