import { inProject } from '../paths.js';
import type { Idea } from '../reading/idea.js';

export interface IdeaNote {
  /** Relative to the project. */
  file: string;
  message: string;
}

/** One idea under verification, with what has been found so far and the ways to add to that. */
export type Verifier = ReturnType<typeof verifierOf>;

export function verifierOf(idea: Idea) {
  const violations: IdeaNote[] = [];
  const warnings: IdeaNote[] = [];
  const addTo = (notes: IdeaNote[]) => (path: string, message: string) => {
    notes.push({ file: inProject(idea.slug, path), message });
  };
  const isStrict = idea.folder.openedByPlenum;
  return {
    ...idea,
    violations,
    warnings,
    /** Plenum opened the idea, so its receipts are the whole record. */
    isStrict,
    violation: addTo(violations),
    warn: addTo(warnings),
    /**
     * A violation if Plenum opened the idea. Otherwise only a warning, since people word things
     * freely.
     */
    violationIfStrict: addTo(isStrict ? violations : warnings),
  };
}
