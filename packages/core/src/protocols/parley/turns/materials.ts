import { frame, paragraphs } from '../../../documents/framing.js';
import { scrubSecrets } from '../../../documents/secrets.js';
import { rotate } from '../../../documents/shuffle.js';
import type { CheckResult } from '../../../engine/fact.js';
import { readSigned } from '../artifacts/signoffs.js';
import { guards } from '../machine/guards.js';
import { COOPERATION, FINAL, sameName, TRANSLATION } from '../paths.js';
import type { IdeaFile, Stage } from '../reading/folder.js';
import type { AuthorContext, TurnContext } from './context.js';

// What a prompt shows of the deck and the project. Files are shown whole or named as left out.

const MOST_LISTED_FILES = 1500;
const MOST_INLINED_CHARACTERS = 400_000;

export function show(file: IdeaFile | undefined): string | undefined {
  return file && frame(file.path, file.text);
}

export function showTranslation({ idea: { folder } }: AuthorContext): string | undefined {
  const [receipt] = folder.turns('translation');
  const file = receipt && folder.file(TRANSLATION);
  if (!file) return undefined;
  return paragraphs(
    `${receipt.agent} translated the task, as an aid. Where the two differ, the task above binds.`,
    show(file),
  );
}

/** A round's files, in a different order for each reader, so that position bias cancels out. */
export function showRound({ idea, record, agent }: AuthorContext, stage: Stage, round: number) {
  const { participants } = record.policy;
  const rotated = rotate(participants, participants.indexOf(agent) + 1);
  const authors = [...new Set([...rotated, ...idea.folder.authors])];
  return idea.folder.filed(stage, round, authors).map(({ file }) => frame(file.path, file.text));
}

/** A round of the design under its heading. Defaults to the open one. */
export function showDesignRound(context: AuthorContext, round = context.record.design.round) {
  return [`# Round ${round}`, ...showRound(context, 'design', round)];
}

/** The draft that was blocked or sent back just before the open round, if there is one. */
export function abortedDraft({ idea: { folder }, record }: AuthorContext): IdeaFile | undefined {
  if (record.design.openedBy === undefined) return undefined;
  const moved = folder.all('moved').findLast(({ to }) => to.includes('-aborted-'));
  return moved && moved.to !== folder.userPlan?.path ? folder.file(moved.to) : undefined;
}

/** A plan that was sent back may say more than the task does, so the whole design keeps it in view. */
export function showReopenedPlan({ idea: { folder }, record }: AuthorContext): string | undefined {
  if (!folder.userPlan || guards.onUserPlan(record) || guards.hasFinal(record)) return undefined;
  return paragraphs(
    "# The user's own plan, which was not adopted",
    "It shows what the user wants. Keep what is sound in it. The signoffs below it, or the user's direction, say why it was sent back: " +
      'check that against the code, and adopt, improve or refute each counter-proposal.',
    show(folder.file(folder.userPlan.path)),
  );
}

/** Every review consensus but the current one, oldest first. */
export function earlierDispositions({ idea }: AuthorContext): IdeaFile[] {
  return [...idea.folder.texts.keys()]
    .filter((path) => /^review\/(round-\d+\/)?consensus[^/]*\.md$/i.test(path))
    .filter((path) => path !== idea.reviewConsensus?.file.path)
    .sort()
    .flatMap((path) => idea.folder.file(path) ?? []);
}

export function blockersOf(file: IdeaFile | undefined, participants: readonly string[]): string[] {
  const blocks = file ? readSigned(file.text, participants).blocks : [];
  return blocks.filter(({ verdict }) => verdict === 'block').map(({ agent }) => agent);
}

/** The draft as it was signed, with the signoffs that count. */
export function showSigned({ idea: { draft } }: AuthorContext): string | undefined {
  const signoffs = draft?.valid.map(({ text }) => text) ?? [];
  return draft && frame(draft.file.path, paragraphs(draft.draft, ...signoffs));
}

export function showFailure({ command, output }: CheckResult): string {
  return frame('a failed check', `$ ${command}\n${output}`);
}

/**
 * The plan that the code is built and judged by. If the user approved with a note, it points to
 * that.
 */
export function showPlan(context: AuthorContext): string {
  const rulings = context.idea.folder.all('ruling');
  return paragraphs(
    showSignedPlan(context),
    rulings.some(({ choice, text }) => choice === 'approve' && text) &&
      "The user approved with a note, which is among the user's direction above. It stands beside the plan, and wins where they differ. " +
        'Following it is no deviation, and passing it over is a finding or an unmet criterion.',
  );
}

/** FINAL.md, after the signed consensus. On the fast track the two are one file. */
function showSignedPlan(context: AuthorContext): string {
  const { folder, draft } = context.idea;
  const plan = folder.file(FINAL);
  if (guards.onUserPlan(context.record)) {
    return paragraphs(
      '# The plan',
      'The user wrote it, and the participants signed it as it is. Each reservation in its signoffs is to be met, ' +
        'or else answered in the report. One that is passed over is a finding.',
      show(plan),
    );
  }
  if (!draft?.blocks.length || draft.file === plan) return paragraphs('# The plan', show(plan));
  return paragraphs(
    '# The signed decisions',
    showSigned(context),
    '# The plan',
    `${FINAL} was written after the signoffs, and nobody signed it. Where it conflicts with the signed decisions, ` +
      'the signed text wins: build and judge by that. Such a conflict is a finding, so report it.',
    show(plan),
  );
}

/** For an agent that can open no file: the deck's rules, the tree, and every file that is named. */
export async function showProject(context: TurnContext, mentions: string, commit?: string) {
  if (context.delivery !== 'reply') return [];
  const { codebase } = context.scope.ports;
  const paths = await codebase.listFiles(commit);
  const words = new Set(mentions.match(/(?<![\w@./-])[\w@./-]+\w/g));
  const isNamed = (path: string): boolean =>
    [path, `./${path}`, `b/${path}`, path.slice(path.lastIndexOf('/') + 1)].some((it) =>
      words.has(it),
    );
  const wanted = paths.filter((path) => isNamed(path) || sameName(path, 'README.md'));

  const shown: string[] = [];
  const leftOut: string[] = [];
  let room = MOST_INLINED_CHARACTERS;
  // In a small project everything fits, and an agent cannot ask for more.
  for (const path of new Set([...wanted, ...(paths.length <= 40 ? paths : [])])) {
    const text = await codebase.readFile(path, commit);
    if (text === undefined || text.length > room) leftOut.push(path);
    else {
      shown.push(frame(path, scrubSecrets(text)));
      room -= text.length;
    }
  }
  const tree = paths.slice(0, MOST_LISTED_FILES);
  if (paths.length > tree.length) tree.push(`(${paths.length - tree.length} more)`);
  const rules = context.idea.deck.texts.get(COOPERATION);
  return [
    '# The project',
    rules !== undefined && frame(COOPERATION, rules),
    frame('list of files', tree.join('\n')),
    ...shown,
    leftOut.length > 0 && `Not shown, being binary or too large: ${leftOut.join(', ')}.`,
  ];
}
