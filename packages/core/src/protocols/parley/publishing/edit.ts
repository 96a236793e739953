import { readDocument, setFields, type WritableField } from '../../../documents/frontmatter.js';
import { PLENUM } from '../artifacts/notes.js';
import { readPrompt } from '../artifacts/prompt.js';
import { appendReceipts, type ReceiptBody } from '../artifacts/receipts.js';
import { INBOX, inDeck, PROMPT, RECEIPTS, REPORT } from '../paths.js';
import type { ParleyPorts, Publication } from '../ports.js';
import { claimsCompletion, loadIdea, type Idea } from '../reading/idea.js';

export async function startEdit(ports: ParleyPorts, at: string): Promise<Edit> {
  return new Edit(await loadIdea(ports), at);
}

/** Gathers one publication: files, moves and receipts that belong in one commit. */
export class Edit {
  readonly idea: Idea;
  readonly at: string;
  readonly #writes = new Map<string, string>();
  readonly #moves: { from: string; to: string }[] = [];
  readonly #receipts: ReceiptBody[] = [];

  constructor(idea: Idea, at: string) {
    this.idea = idea;
    this.at = at;
    const { folder, record } = idea;
    if (record.status === 'open' && folder.file(REPORT) && claimsCompletion(folder)) {
      this.markUnderReview();
    }
    // Record which draft each hand-written signoff was first seen under, so that an edit to the
    // draft voids it.
    for (const { valid, file, hash: draft } of idea.drafts) {
      for (const { agent, hash: sha256, bound } of valid) {
        if (!bound) this.receipt({ type: 'seen', agent, path: file.path, sha256, draft });
      }
    }
  }

  get today(): string {
    return this.at.slice(0, 10);
  }

  /** An idea's file as this edit leaves it. */
  text(name: string): string {
    const path = this.pathOf(name);
    return this.#writes.get(inDeck(this.idea.slug, path)) ?? this.idea.folder.texts.get(path) ?? '';
  }

  write(name: string, text: string): void {
    this.writeInDeck(inDeck(this.idea.slug, this.pathOf(name)), text);
  }

  writeInDeck(path: string, text: string): void {
    this.#writes.set(path, text);
  }

  setFields(name: string, fields: Record<string, WritableField>): void {
    const text = setFields(this.text(name), fields);
    if (text !== this.text(name)) this.write(name, text);
  }

  /** Gives the report the status of work that is delivered, and not yet complete. */
  markUnderReview(): void {
    const { fixUps } = this.idea.record.build;
    this.setFields(REPORT, { status: fixUps > 0 ? `fix-up-cycle-${fixUps}` : 'implemented' });
  }

  /** Moves an idea's file to the first of these names that is free. Its receipts follow it. */
  move(from: string, nameFor: (attempt: number) => string): void {
    const { slug, folder } = this.idea;
    let attempt = 1;
    while (folder.texts.has(nameFor(attempt))) attempt++;
    const to = nameFor(attempt);
    this.#moves.push({ from: inDeck(slug, from), to: inDeck(slug, to) });
    this.receipt({ type: 'moved', from, to });
  }

  /** Moves a note out of the inbox, with `text` as its new content if that is given. */
  archiveNote(name: string, text?: string): void {
    // Archived notes are never read, so the time and the count keep their names apart.
    const stamp = `${this.at.replace(/\D/g, '').slice(0, 14)}-${this.idea.folder.receipts.length}`;
    const to = `${INBOX}/archived/${name.replace(/\.md$/i, '')}_${stamp}.md`;
    if (this.idea.deck.texts.has(`${INBOX}/${name}`))
      this.#moves.push({ from: `${INBOX}/${name}`, to });
    if (text !== undefined) this.writeInDeck(to, text);
  }

  receipt(body: ReceiptBody): void {
    this.#receipts.push(body);
  }

  publication(description: string, author = PLENUM): Publication {
    const { slug, record } = this.idea;
    if (this.#receipts.length > 0) {
      this.write(RECEIPTS, appendReceipts(this.text(RECEIPTS), this.at, this.#receipts));
    }
    const begun =
      record.build.implementer !== undefined || this.#receipts.some((it) => it.type === 'begun');
    const stage = begun || this.#followsMergedDesign() ? 'implementation' : 'design';
    return {
      slug,
      stage,
      author,
      description,
      moves: this.#moves,
      writes: Object.fromEntries(this.#writes),
    };
  }

  /**
   * Whether this edit leads from a merged design to its build. It must then not open a second
   * design branch.
   */
  #followsMergedDesign(): boolean {
    const { merged, design, rulings } = this.idea.record;
    if (!merged || design.final === undefined || rulings.implementation === 'changes') return false;
    const ends = this.#receipts.some(
      (it) => it.type === 'closed' || (it.type === 'ruling' && it.choice === 'changes'),
    );
    return !ends && !readPrompt(readDocument(this.text(PROMPT))).designOnly;
  }

  /** The path for a name, spelled as on disk if the file exists. */
  pathOf(name: string): string {
    return (name.endsWith('.md') ? this.idea.folder.written(name)?.path : undefined) ?? name;
  }
}
