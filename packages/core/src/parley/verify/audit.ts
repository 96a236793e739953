import { inProject, sameName } from '../paths.js';
import { placeOf, type IdeaFile, type Stage } from '../reading/folder.js';
import type { Idea } from '../reading/idea.js';

export interface IdeaNote {
  /** Relative to the project. */
  file: string;
  message: string;
}

/** A participant's file in a round. */
export interface RoundFile {
  stage: Stage;
  round: number;
  agent: string;
  file: IdeaFile;
}

/** One idea under verification: who took part in it, and what has been found so far. */
export class Audit {
  readonly idea: Idea;
  readonly violations: IdeaNote[] = [];
  readonly warnings: IdeaNote[] = [];
  /** Those that the user excluded or replaced. */
  readonly former: string[];
  readonly everyone: string[];
  readonly roundFiles: RoundFile[];

  constructor(idea: Idea) {
    const { folder, prompt } = idea;
    this.idea = idea;
    this.everyone = folder.authors(prompt.participants);
    this.former = this.everyone.filter((id) => !prompt.participants.includes(id));
    this.roundFiles = [...folder.texts.keys()].flatMap((path) => {
      const place = placeOf(path);
      const agent = place && this.everyone.find((id) => sameName(place.name, `${id}.md`));
      const file = agent === undefined ? undefined : folder.file(path);
      return place && agent !== undefined && file ? [{ ...place, agent, file }] : [];
    });
  }

  violation(path: string, message: string): void {
    this.violations.push({ file: inProject(this.idea.slug, path), message });
  }

  warn(path: string, message: string): void {
    this.warnings.push({ file: inProject(this.idea.slug, path), message });
  }

  /** For a rule that only Plenum's own gates ask to the letter: people word things freely. */
  strictly(path: string, message: string): void {
    if (this.idea.record.policy.openedByPlenum) this.violation(path, message);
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

  filesOf(stage: Stage, round: number): RoundFile[] {
    return this.roundFiles.filter((it) => it.stage === stage && it.round === round);
  }
}
