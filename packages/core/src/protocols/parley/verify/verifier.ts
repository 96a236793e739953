import { inProject } from '../paths.js';
import type { Idea } from '../reading/idea.js';

export interface IdeaNote {
  /** Relative to the project. */
  file: string;
  message: string;
}

/** One idea under verification: who took part in it, and what has been found so far. */
export class Verifier {
  readonly idea: Idea;
  readonly violations: IdeaNote[] = [];
  readonly warnings: IdeaNote[] = [];
  /** Those that the user excluded or replaced. */
  readonly former: string[];

  constructor(idea: Idea) {
    this.idea = idea;
    this.former = idea.folder.authors.filter((id) => !idea.prompt.participants.includes(id));
  }

  /** Plenum opened the idea, so its receipts are the whole record. */
  get isStrict(): boolean {
    return this.idea.folder.openedByPlenum;
  }

  violation(path: string, message: string): void {
    this.violations.push({ file: inProject(this.idea.slug, path), message });
  }

  warn(path: string, message: string): void {
    this.warnings.push({ file: inProject(this.idea.slug, path), message });
  }

  /** For a rule that only Plenum's own gates ask to the letter: people word things freely. */
  strictly(path: string, message: string): void {
    if (this.isStrict) this.violation(path, message);
    else this.warn(path, message);
  }

  /** Whether the agent took the place of another, and so cannot answer for what came before. */
  joinedLate(agent: string): boolean {
    return this.idea.folder.receipts.some(
      (it) =>
        it.type === 'roster' &&
        it.changes.some((change) => change.startsWith('replace ') && change.endsWith(` ${agent}`)),
    );
  }
}
