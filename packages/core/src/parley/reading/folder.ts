import { listField, readDocument, type Document } from '../../documents/frontmatter.js';
import { messageOf } from '../../engine/errors.js';
import { readReceipts, type Receipt } from '../artifacts/receipts.js';
import { inDeck, inProject, PROMPT, RECEIPTS, sameName } from '../paths.js';
import { DECK_DIR, type DeckFiles } from '../ports.js';

export interface IdeaFile {
  /** Relative to the idea, as it is spelled on disk. */
  path: string;
  text: string;
  document: Document;
}

export type Stage = 'design' | 'review';

const ROUND_FILE = /^(review\/)?round-(\d{1,4})\/([^/]+)$/i;

/** One idea's files, found whatever their letter case and parsed only when asked for. */
export class Folder {
  readonly slug: string;
  readonly texts = new Map<string, string>();
  readonly receipts: Receipt[];
  readonly warnings = new Set<string>();
  readonly openedByPlenum: boolean;
  readonly #rosters: Extract<Receipt, { type: 'kickoff' | 'roster' }>[];
  readonly #ignored = new Set<string>();
  readonly #files = new Map<string, IdeaFile | undefined>();
  readonly #pathsByName = new Map<string, string>();

  constructor(slug: string, deck: DeckFiles) {
    this.slug = slug;
    const prefix = inDeck(slug, '');
    for (const [path, text] of deck.texts) {
      if (!path.startsWith(prefix)) continue;
      this.texts.set(path.slice(prefix.length), text);
      this.#pathsByName.set(fold(path.slice(prefix.length)), path.slice(prefix.length));
    }
    for (const [path, reason] of deck.unreadable) {
      if (path.endsWith('.md')) this.warnings.add(`${DECK_DIR}/${path} ${reason}; it is ignored.`);
    }
    const { receipts, brokenLines } = readReceipts(this.texts.get(RECEIPTS) ?? '');
    this.receipts = receipts;
    this.#rosters = receipts.filter((it) => it.type === 'kickoff' || it.type === 'roster');
    this.openedByPlenum = this.#rosters.some(({ type }) => type === 'kickoff');
    for (const line of brokenLines) this.warn(`${RECEIPTS}:${line}`, 'is not a valid receipt');
  }

  /** The file, if it counts. */
  file(name: string): IdeaFile | undefined {
    const file = this.written(name);
    return file && !this.#ignored.has(file.path) ? file : undefined;
  }

  /** A blank file is no file. One with refused frontmatter is none either, with a warning. */
  written(name: string): IdeaFile | undefined {
    const path = this.texts.has(name) ? name : this.#pathsByName.get(fold(name));
    if (path === undefined) return undefined;
    if (!this.#files.has(path)) this.#files.set(path, this.#parse(path));
    return this.#files.get(path);
  }

  /** From now on the file does not count. It stays where it is. */
  ignore({ path }: IdeaFile, why: string): void {
    this.#ignored.add(path);
    // What was odd about it no longer matters.
    for (const it of this.warnings)
      if (it.startsWith(inProject(this.slug, path))) this.warnings.delete(it);
    this.warn(path, `does not count${why}`);
  }

  /** The participants, and then those that the user excluded or replaced, whose work stands. */
  authors(participants: readonly string[]): string[] {
    // The first change to an idea that others opened has no earlier roster to differ from.
    const prompt = this.openedByPlenum ? undefined : this.file(PROMPT);
    const former = prompt ? listField(prompt.document, 'former-participants') : [];
    const enrolled = this.#rosters.flatMap((roster) => roster.participants);
    return [...new Set([...participants, ...enrolled, ...former])];
  }

  /** Whether what this agent wrote counts without a receipt. */
  mayWriteByHand(agent: string): boolean {
    const agents = this.#rosters.flatMap((roster) => roster.agents);
    return (
      !this.openedByPlenum || agents.some((it) => it.id === agent && it.delivery === 'outside')
    );
  }

  /** The numbers of the rounds that hold a file for which `counts` is true. */
  rounds(stage: Stage, counts: (name: string) => boolean): number[] {
    return this.#roundFiles(stage)
      .filter(({ path }) => !this.#ignored.has(path) && /\S/.test(this.texts.get(path) ?? ''))
      .flatMap(({ round, name }) => (counts(name) ? [round] : []));
  }

  roundFile(stage: Stage, round: number, agent: string): IdeaFile | undefined {
    const found = this.#roundFiles(stage).find(
      (file) => file.round === round && sameName(file.name, `${agent}.md`),
    );
    return found && this.file(found.path);
  }

  warn(place: string, what: string): void {
    this.warnings.add(`${inProject(this.slug, place)} ${what}.`);
  }

  #roundFiles(stage: Stage): { path: string; round: number; name: string }[] {
    return [...this.texts.keys()].flatMap((path) => {
      const place = placeOf(path);
      return place?.stage === stage ? [{ path, ...place }] : [];
    });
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

const fold = (name: string): string => name.normalize().toLowerCase();
