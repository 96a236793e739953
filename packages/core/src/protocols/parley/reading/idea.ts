import { textField } from '../../../documents/frontmatter.js';
import { LIMITS } from '../../../engine/limits.js';
import { messageOf, UsageError } from '../../../engine/errors.js';
import {
  noteName,
  PLENUM,
  readNote,
  USER,
  type Addressees,
  type Note,
} from '../artifacts/notes.js';
import type { Prompt } from '../artifacts/prompt.js';
import { kickoffIn } from '../artifacts/receipts.js';
import { saysComplete } from '../artifacts/report.js';
import { MERGE, noteTopic } from '../machine/questions.js';
import {
  codeBranch,
  DECK_DIR,
  INBOX,
  INBOX_DIR,
  inDeck,
  inProject,
  PROMPT,
  RECEIPTS,
  REPORT,
  sameName,
} from '../paths.js';
import type { CodeBranch } from '../../../engine/codebase.js';
import type { DeckFiles, ParleyPorts } from '../ports.js';
import { amended, type AgentQuestion, type IdeaRecord } from '../record.js';
import { refuse } from '../refuse.js';
import { trackOf } from '../tracks.js';
import { readBuild } from './build.js';
import { readDesign } from './design.js';
import { Folder } from './folder.js';
import { readInTurn } from './out-of-turn.js';
import { readPolicy } from './policy.js';
import { mayBeComplete } from './progress.js';
import { replayReceipts } from './replay.js';
import type { Signed } from './signatures.js';

/** An idea as its files give it: the machine's record, and the texts behind it. */
export interface Idea {
  slug: string;
  deck: DeckFiles;
  folder: Folder;
  prompt: Prompt;
  record: IdeaRecord;
  /** Where its code goes. */
  branch: CodeBranch;
  /** The open notes about this idea, and those about none. */
  notes: Note[];
  /** Those about this idea. */
  ownNotes: Note[];
  draft?: Signed;
  reviewConsensus?: Signed;
  /** `draft` and `reviewConsensus`, as far as they exist. */
  drafts: Signed[];
}

/** Pause notes tell the user why a run stopped. Resuming is their answer. */
export const isPauseNote = ({ from, topic }: Note): boolean =>
  from === PLENUM && /^(failed-|budget$)/.test(topic);

/** Reads leniently, runs nothing and changes nothing. What is odd goes to `folder.warnings`. */
export function readIdea(slug: string, deck: DeckFiles): Idea {
  const folder = new Folder(slug, deck);
  const { prompt } = folder;
  if (prompt.participants.length > LIMITS.agents) {
    const message = `${inProject(slug, PROMPT)} lists over ${LIMITS.agents} participants.`;
    refuse('TOO_MANY_AGENTS', message, 'Keep two to four.');
  }
  const notes = readNotes(folder, deck, addresseesOf({ slug, prompt }));
  const ownNotes = notes.filter(({ idea }) => idea !== undefined);
  const asking = ownNotes.filter((note) => note.to === USER && note.blocking);

  const replayed = amended(replayReceipts(folder.receipts), {
    slug,
    status: statusOf(folder),
    task: prompt.hash,
    policy: readPolicy(folder, ownNotes),
    raised: asking
      .filter((it) => it.from === PLENUM && !isPauseNote(it))
      .map((it) => it.topic)
      .sort(),
    questions: asking
      .filter(({ from }) => from !== PLENUM)
      .map(questionOf)
      .sort((a, b) => (a.topic < b.topic ? -1 : 1)),
    ...(deck.merged !== undefined && { merged: deck.merged }),
  });
  const reading = readInTurn(folder, () => {
    const { design, draft } = readDesign(folder, replayed);
    const { build, consensus } = readBuild(folder, replayed);
    if (wasSuperseded(folder)) design.superseded = true;
    return { record: { ...replayed, design, build }, draft, reviewConsensus: consensus };
  });
  const drafts = [reading.draft, reading.reviewConsensus].filter((it) => it !== undefined);
  const branch = branchIn(slug, deck);
  return { slug, deck, folder, prompt, notes, ownNotes, branch, drafts, ...reading };
}

export async function loadIdea({ slug, transport }: ParleyPorts): Promise<Idea> {
  return readIdea(slug, await transport.read(slug));
}

/** An idea's branch, without reading the rest of it. */
export function branchIn(slug: string, { texts }: DeckFiles): CodeBranch {
  return codeBranch(slug, kickoffIn(texts.get(inDeck(slug, RECEIPTS)))?.branchPrefix);
}

export function addresseesOf({ slug, prompt }: Pick<Idea, 'slug' | 'prompt'>): Addressees {
  return { slug, agents: [...prompt.participants, ...prompt.observers] };
}

/** The user's answer to a note: appended to it, or in a reply file. */
export function answerTo({ notes, slug }: Idea, note: Note): string | undefined {
  const reply = notes.find(({ name }) => name === noteName(USER, note.from, slug, note.topic));
  return note.answer ?? reply?.answer ?? (reply?.body === '' ? undefined : reply?.body);
}

/** All that `closureOf` looks at. */
export const CLOSING_FILES = [PROMPT, REPORT, RECEIPTS];

/** How an idea ended, if its first and last receipts suffice to call it complete or abandoned. */
export function closureOf(slug: string, deck: DeckFiles) {
  const path = inDeck(slug, RECEIPTS);
  const lines = deck.texts.get(path)?.trim().split('\n') ?? [];
  const texts = new Map(deck.texts).set(path, [lines[0], lines.at(-1)].join('\n'));
  try {
    return closureIn(new Folder(slug, { ...deck, texts }));
  } catch (error) {
    // The caller then reads the whole idea, which reports what is wrong with the prompt.
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

export function closureIn(folder: Folder) {
  const phase = statusOf(folder);
  if (phase !== 'complete' && phase !== 'abandoned') return undefined;
  return { phase, track: trackOf(folder.slug, folder.prompt) };
}

/** The topic under which the user rules on a note. */
export function topicOf(note: Note): string {
  return note.from === PLENUM ? note.topic : noteTopic(note.hash);
}

/** Long questions stay in their note. The record holds only enough to recognise one. */
export function questionOf(note: Note): AgentQuestion {
  const { question, name } = note;
  const text = question.length <= 2000 ? question : `see ${INBOX_DIR}/${name}`;
  return { topic: topicOf(note), from: note.from, text };
}

/**
 * The prompt's `status` lags behind the files, so it is trusted only for `abandoned` and
 * `candidate`.
 */
function statusOf(folder: Folder): IdeaRecord['status'] {
  const { prompt } = folder;
  if (prompt.status?.startsWith('abandoned')) return 'abandoned';
  if (prompt.status?.startsWith('candidate')) return 'candidate';
  if (!claimsCompletion(folder)) return 'open';
  if (mayBeComplete(folder)) return 'complete';
  folder.warn(
    REPORT,
    'says that the idea is complete, which only its checks and review can decide',
  );
  return 'open';
}

export function claimsCompletion(folder: Folder): boolean {
  const report = folder.written(REPORT);
  const status = report && textField(report.document, 'status');
  return saysComplete(status ?? '');
}

/** Changes were asked for at the merge of a design, and the idea was closed after that. */
function wasSuperseded({ receipts }: Folder): boolean {
  const asked = receipts.findIndex((it) => it.type === 'ruling' && it.topic === `${MERGE}-design`);
  return asked !== -1 && receipts.slice(asked).some(({ type }) => type === 'closed');
}

function readNotes(folder: Folder, deck: DeckFiles, among: Addressees): Note[] {
  const notes: Note[] = [];
  for (const [path, text] of deck.texts) {
    if (!path.startsWith(`${INBOX}/`)) continue;
    try {
      const note = readNote(path.slice(INBOX.length + 1), text, among);
      if (note && sameName(note.idea ?? folder.slug, folder.slug)) notes.push(note);
    } catch (error) {
      if (path.includes(`_${folder.slug}_`)) {
        folder.warnings.add(`${DECK_DIR}/${path} is ignored. ${messageOf(error)}`);
      }
    }
  }
  return notes.sort((a, b) => (a.name < b.name ? -1 : 1));
}
