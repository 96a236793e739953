import { listField, readDocument, type Document } from '../../../documents/frontmatter.js';
import { findSection, outline, sectionText } from '../../../documents/markdown.js';
import { messageOf } from '../../../engine/errors.js';
import { readPrompt, type Prompt } from '../artifacts/prompt.js';
import {
  ofType,
  readReceipts,
  userPlanIn,
  type KickoffReceipt,
  type LaunchSettings,
  type Receipt,
  type TurnReceipt,
} from '../artifacts/receipts.js';
import { isSignoff, type TurnKind } from '../machine/facts.js';
import { DECK_DIR, foldName, inDeck, inProject, PROMPT, RECEIPTS, sameName } from '../paths.js';
import type { DeckFiles } from '../ports.js';
import { refuse } from '../refuse.js';

export interface IdeaFile {
  /** Relative to the idea, as it is spelled on disk. */
  path: string;
  text: string;
  document: Document;
}

export type Stage = 'design' | 'review';

/** A participant's file in a round. */
export interface RoundFile {
  stage: Stage;
  round: number;
  agent: string;
  file: IdeaFile;
}

const ROUND_FILE = /^(review\/)?round-(\d{1,4})\/([^/]+)$/i;

/** One idea's files, found whatever their letter case and parsed only when asked for. */
export class Folder {
  readonly slug: string;
  readonly texts = new Map<string, string>();
  readonly receipts: Receipt[];
  readonly warnings = new Set<string>();
  readonly openedByPlenum: boolean;
  /** Where the user's own plan lies now, if the idea opened with one. */
  readonly userPlan: KickoffReceipt['plan'];
  readonly prompt: Prompt;
  /** The participants, and then those that the user excluded or replaced, whose work stands. */
  readonly authors: string[];
  /** Who took part, at kickoff and after each change. */
  readonly rosters: Extract<Receipt, { type: 'kickoff' | 'roster' }>[];
  /** The launch settings in force: the last on record. */
  readonly settings: LaunchSettings[];
  readonly #inRounds: { path: string; stage: Stage; round: number; name: string }[];
  readonly #ignored = new Set<string>();
  readonly #files = new Map<string, IdeaFile | undefined>();
  readonly #pathsByName = new Map<string, string>();

  constructor(slug: string, deck: DeckFiles) {
    this.slug = slug;
    const prefix = inDeck(slug, '');
    for (const [path, text] of deck.texts) {
      if (!path.startsWith(prefix)) continue;
      this.texts.set(path.slice(prefix.length), text);
      this.#pathsByName.set(foldName(path.slice(prefix.length)), path.slice(prefix.length));
    }
    for (const [path, reason] of deck.unreadable) {
      if (path.endsWith('.md')) this.warnings.add(`${DECK_DIR}/${path} ${reason}; it is ignored.`);
    }
    const { receipts, brokenLines } = readReceipts(this.texts.get(RECEIPTS) ?? '');
    this.receipts = receipts;
    this.userPlan = userPlanIn(receipts);
    this.rosters = receipts.filter((it) => it.type === 'kickoff' || it.type === 'roster');
    this.settings = this.rosters.at(-1)?.agents ?? [];
    this.openedByPlenum = this.rosters.some(({ type }) => type === 'kickoff');
    for (const line of brokenLines) this.warn(`${RECEIPTS}:${line}`, 'is not a valid receipt');
    this.#inRounds = [...this.texts.keys()].flatMap((path) => {
      const place = placeOf(path);
      return place ? { path, ...place } : [];
    });

    const { document } = this.file(PROMPT) ?? this.#refuseWithoutPrompt();
    this.prompt = readPrompt(document);
    // If another tool opened the idea there is no kickoff receipt, so only the prompt lists who
    // left.
    const former = this.openedByPlenum ? [] : listField(document, 'former-participants');
    const enrolled = this.rosters.flatMap((roster) => roster.participants);
    this.authors = [...new Set([...this.prompt.participants, ...enrolled, ...former])];
  }

  all<TType extends Receipt['type']>(type: TType): Extract<Receipt, { type: TType }>[] {
    return ofType(this.receipts, type);
  }

  /** The receipts of turns of these kinds, or of any. */
  turns(...kinds: TurnKind[]): TurnReceipt[] {
    return this.all('turn').filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
  }

  /** Whether a receipt covers this file, or a signoff in it. */
  hasReceipt(path: string): boolean {
    if (this.userPlan?.path === path) return true;
    return this.receipts.some((it) => it.type === 'turn' && it.path === path);
  }

  /** Whether a turn, or the user at kickoff, delivered the file itself. */
  wasDelivered(path: string): boolean {
    if (this.userPlan?.path === path) return true;
    return this.receipts.some((it) => it.type === 'turn' && it.path === path && !isSignoff(it));
  }

  /** The file, if it counts. */
  file(name: string): IdeaFile | undefined {
    const file = this.written(name);
    return file && !this.#ignored.has(file.path) ? file : undefined;
  }

  /**
   * The file, even if it does not count. Absent if it is blank, or if its frontmatter is refused,
   * which also warns.
   */
  written(name: string): IdeaFile | undefined {
    const path = this.texts.has(name) ? name : this.#pathsByName.get(foldName(name));
    if (path === undefined) return undefined;
    if (!this.#files.has(path)) this.#files.set(path, this.#parse(path));
    return this.#files.get(path);
  }

  /** From now on the file does not count. It stays where it is. */
  ignore({ path }: IdeaFile, why: string): void {
    this.#ignored.add(path);
    // Drop the earlier warnings about this file.
    for (const it of this.warnings)
      if (it.startsWith(inProject(this.slug, path))) this.warnings.delete(it);
    this.warn(path, `does not count${why}`);
  }

  /** Whether what this agent wrote counts without a receipt. */
  mayWriteByHand(agent: string): boolean {
    const agents = this.rosters.flatMap((roster) => roster.agents);
    return (
      !this.openedByPlenum || agents.some((it) => it.id === agent && it.delivery === 'outside')
    );
  }

  /** Whether the agent took the place of another, and so cannot answer for what came before. */
  joinedLate(agent: string): boolean {
    const changes = this.all('roster').flatMap((roster) => roster.changes);
    return changes.some((it) => it.startsWith('replace ') && it.endsWith(` ${agent}`));
  }

  /** The numbers of the rounds that hold a file of one of these names, without its `.md`. */
  rounds(stage: Stage, names: readonly string[] = this.authors): number[] {
    const held = this.#inRounds
      .filter((it) => it.stage === stage && names.some((name) => sameName(it.name, `${name}.md`)))
      .filter(({ path }) => !this.#ignored.has(path) && /\S/.test(this.texts.get(path) ?? ''));
    return [...new Set(held.map(({ round }) => round))].sort((a, b) => a - b);
  }

  roundFile(stage: Stage, round: number, agent: string): IdeaFile | undefined {
    const found = this.#inRounds.find(
      (it) => it.stage === stage && it.round === round && sameName(it.name, `${agent}.md`),
    );
    return found && this.file(found.path);
  }

  /** The files of one round that count, in the order of these agents. */
  filed(stage: Stage, round: number, agents: readonly string[] = this.authors): RoundFile[] {
    return agents.flatMap((agent) => {
      const file = this.roundFile(stage, round, agent);
      return file ? { stage, round, agent, file } : [];
    });
  }

  /** Every author's file in any round, under any spelling: those that count, or all written. */
  roundFiles(which: 'file' | 'written' = 'file'): RoundFile[] {
    return this.#inRounds.flatMap(({ path, stage, round, name }) => {
      const agent = this.authors.find((id) => sameName(name, `${id}.md`));
      const file = agent === undefined ? undefined : this[which](path);
      return agent !== undefined && file ? { stage, round, agent, file } : [];
    });
  }

  warn(place: string, what: string): void {
    this.warnings.add(`${inProject(this.slug, place)} ${what}.`);
  }

  #refuseWithoutPrompt(): never {
    const path = inProject(this.slug, PROMPT);
    const why = [...this.warnings].find((warning) => warning.startsWith(path));
    if (why) refuse('IDEA_UNREADABLE', why, 'Mend that file.');
    refuse(
      'IDEA_NOT_FOUND',
      `There is no idea "${this.slug}": ${path} is missing.`,
      'Run `plenum status` to list the ideas.',
    );
  }

  #parse(path: string): IdeaFile | undefined {
    const text = this.texts.get(path) ?? '';
    if (text.trim() === '') return undefined;
    try {
      return { path, text, document: readDocument(text) };
    } catch (error) {
      this.warn(path, `is ignored. ${messageOf(error).replace(/\.$/, '')}`);
      return undefined;
    }
  }
}

/** The round that a file lies in, if it lies in one. */
export function placeOf(path: string): { stage: Stage; round: number; name: string } | undefined {
  const [, review, round, name] = ROUND_FILE.exec(path) ?? [];
  if (name === undefined) return undefined;
  return { stage: review ? 'review' : 'design', round: Number(round), name };
}

/** What the idea asks for. */
export function subjectOf(folder: Folder): string {
  return sectionOf(folder.file(PROMPT), 'Problem') ?? (folder.prompt.body || folder.slug);
}

export function sectionOf(file: IdeaFile | undefined, title: string): string | undefined {
  const parts = outline(file?.document.body ?? '');
  const heading = findSection(parts, title, 2);
  const text = heading && sectionText(parts, heading);
  return text === '' ? undefined : text;
}
