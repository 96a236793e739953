import { shellWord } from '../../documents/shell-word.js';
import { oneLine, plural } from '../../documents/text.js';
import { isObject } from '../../engine/json.js';
import type { AtStake } from '../../engine/overview.js';
import type { Scope } from '../../engine/protocol.js';
import { SEVERITIES } from '../../findings/severity.js';
import { DISPOSITIONS, disposedItems } from './artifacts/dispositions.js';
import { cautionsOf } from './artifacts/receipts.js';
import { readSigned, type SignoffBlock } from './artifacts/signoffs.js';
import { callsLeft } from './calls-left.js';
import { baseOf, diffOf, readDiff } from './change/diff.js';
import { guards } from './machine/guards.js';
import { cite } from './machine/questions.js';
import { signoffNotes } from './outcome.js';
import { FINAL, inProject, PROMPT, reviewDir, roundDir } from './paths.js';
import type { ParleyPorts } from './ports.js';
import { loadScreened } from './reading/by-hand.js';
import { sectionOf, type IdeaFile } from './reading/folder.js';
import type { Idea } from './reading/idea.js';
import { findingsToSettle } from './reading/open-findings.js';
import { entryOf, type IdeaRecord, type Verdict } from './record.js';

// What the user is shown wherever an idea waits: the design until there is code, then the change.

type Section = NonNullable<AtStake['sections']>[number];
type IdeaScope = Scope<{ idea: IdeaRecord }, ParleyPorts>;

export async function atStake(scope: IdeaScope): Promise<AtStake> {
  const { ports, context } = scope;
  const idea = await loadScreened(ports);
  const { commit } = idea.record.build;
  const sections = [
    ...(commit === undefined
      ? design(idea)
      : [await change(idea, ports, commit), ...review(idea, commit), goalCheck(scope)]),
    ...dissent(idea),
  ];
  return {
    sections: sections.map((section) => withLocation(section, idea)),
    callsLeft: callsLeft(context.idea),
  };
}

function design(idea: Idea): Section[] {
  const { folder, draft, record } = idea;
  const plan = (guards.hasFinal(record) ? folder.file(FINAL) : undefined) ?? draft?.file;
  if (!plan) return positions(idea);
  const steps = excerpt('Plan', plan, 'Final plan');
  if (guards.onUserPlan(record)) {
    const quoted = steps.text?.match(/^>.*/gm)?.map((line) => line.slice(2));
    return [{ ...steps, title: 'Your plan', text: quoted?.join('\n') ?? steps.text }];
  }
  return [
    excerpt('Decisions', draft?.file, 'Agreed decisions'),
    steps,
    excerpt('Acceptance criteria', plan, 'Observable acceptance criteria'),
  ];
}

/** Where each participant stood in the last round, or the task before any has spoken. */
function positions({ folder, prompt, record }: Idea): Section[] {
  const round = folder.rounds('design').at(-1);
  if (round === undefined) return [{ title: 'Task', text: prompt.body, file: PROMPT }];
  return folder.filed('design', round).flatMap(({ agent, file }) => {
    const title = `${agent} in ${roundDir(round)}`;
    const objects = entryOf(record.design.filed, agent)?.objects;
    return [
      excerpt(`Position of ${title}`, file, round === 1 ? 'Summary' : 'Current proposal'),
      ...(objects ? [excerpt(`Objections of ${title}`, file, 'Responses to others')] : []),
    ];
  });
}

async function change(idea: Idea, { codebase }: ParleyPorts, commit: string): Promise<Section> {
  const title = `Change at ${commit.slice(0, 7)}`;
  const diff = await diffOf(idea, codebase, commit);
  if (diff === undefined) return { title, text: 'This repository does not have that commit.' };
  const files = readDiff(diff);
  const counts = (changes: typeof files): string =>
    `+${changes.reduce((sum, it) => sum + it.added.length, 0)} -${changes.reduce((sum, it) => sum + it.removed.length, 0)}`;
  // A binary or empty file has a header, and no lines.
  const others = Math.max(0, (diff.match(/^diff --git /gm)?.length ?? 0) - files.length);
  const lines = [
    `${plural(files.length + others, 'file')}, ${counts(files)}`,
    ...files.map((file) => `${file.paths.join(' => ')}  ${counts([file])}`),
    others > 0 ? `${plural(others, 'file')} with no changed line of text` : '',
  ];
  const base = baseOf(idea)?.slice(0, 12);
  const command = base && `git diff ${shellWord(base)} ${shellWord(commit.slice(0, 12))}`;
  return { title, text: lines.join('\n'), command };
}

function review({ folder, prompt, record, reviewConsensus }: Idea, commit: string): Section[] {
  const ran = folder.all('checks').findLast((it) => it.commit === commit);
  const results = ran?.results.map(
    (it) => `${it.passed ? 'passed' : 'FAILED'}: ${oneLine(it.command)}`,
  );
  const noResults = prompt.checks.length > 0 ? 'Not run on this commit.' : 'None are set.';
  const checks = [...(results ?? [noResults]), ...cautionsOf(folder.receipts)];
  const sections: Section[] = [{ title: 'Checks', text: checks.join('\n'), isList: true }];

  const round = folder.rounds('review').at(-1);
  if (round === undefined) return sections;
  const findings = findingsToSettle(folder, round).toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  const reviewers = folder.filed('review', round).map(({ agent }) => agent);
  const isOver = record.build.outdated || round < record.build.round;
  const lines = findings.map((it) => cite(it) + (it.round < round ? ` (round ${it.round})` : ''));
  sections.push({
    title: `Findings of review round ${round}, by ${reviewers.join(', ')}`,
    text: [
      isOver ? 'That round is over. The next has no review yet.' : '',
      lines.join('\n') || 'None.',
    ].join('\n'),
    isList: true,
    file: reviewDir(round),
  });
  if (!reviewConsensus) return sections;
  const dispositions = DISPOSITIONS.map((title) => ({
    title,
    text: disposedItems(reviewConsensus, [title]).map(oneLine).join('\n'),
    isList: true,
    file: reviewConsensus.file.path,
  }));
  return [...sections, ...dispositions];
}

function goalCheck({ context, facts }: IdeaScope): Section {
  const { goal } = context.idea.build;
  const fact = facts.findLast((it) => it.type === 'turn.accepted' && it.kind === 'goal-check');
  const value: unknown = fact?.type === 'turn.accepted' ? fact.value : undefined;
  const reason = isObject(value) && typeof value.reason === 'string' ? value.reason : '';
  return { title: 'Goal check', text: goal && `${goal}\n${reason}` };
}

function dissent(idea: Idea): Section[] {
  const said = (title: string, verdict: Verdict, blocks: SignoffBlock[], file: string) =>
    blocks
      .filter((block) => block.verdict === verdict)
      .map(({ agent, text }) => ({
        title: `${title} ${agent}`,
        text: signoffNotes(text) || 'No reason is given.',
        file,
      }));
  const { folder, drafts } = idea;
  const path = blockedDraft(idea);
  const blocked = path && readSigned(folder.texts.get(path) ?? '', folder.authors).blocks;
  return [
    ...(blocked ? said('Block by', 'block', blocked, path) : []),
    ...drafts.flatMap(({ valid, file }) => [
      ...said('Block by', 'block', valid, file.path),
      ...said('Reservation of', 'reserve', valid, file.path),
    ]),
  ];
}

/**
 * The path of the archived draft whose block opened this round. Absent once there is a new draft.
 */
function blockedDraft({ folder, record, reviewConsensus }: Idea): string | undefined {
  const { receipts } = folder;
  const at = receipts.findLastIndex(({ type }) => type === 'reopened');
  const [moved, reopened] = [receipts[at - 1], receipts[at]];
  if (moved?.type !== 'moved' || reopened?.type !== 'reopened') return undefined;
  const isOpen =
    reopened.stage === 'design'
      ? !guards.hasDraft(record) && !guards.hasFinal(record)
      : !reviewConsensus && reopened.round === record.build.round;
  return isOpen ? moved.to : undefined;
}

function excerpt(title: string, file: IdeaFile | undefined, heading: string): Section {
  return { title, text: sectionOf(file, heading), file: file?.path };
}

/** Turns a path within the idea into one in the project, or into a command if a branch has it. */
function withLocation({ file, ...section }: Section, { slug, deck }: Idea): Section {
  if (file === undefined) return section;
  const path = inProject(slug, file);
  // On a forge, name the commit: a clone may have the branch only as a remote one.
  const at = deck.branch ?? deck.commit?.slice(0, 12);
  if (at === undefined) return { ...section, file: path };
  return { ...section, command: `git show ${shellWord(`${at}:./${path}`)}` };
}
