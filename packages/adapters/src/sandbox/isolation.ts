import type { Readable } from './readable.js';

/** A program that isolates a command from the machine. */
export interface Isolation {
  program: string;
  /** It gives each command its own loopback and mounts, so several can run at once. */
  hasNamespaces: boolean;
  /** The next step if the program is missing, and if it fails. */
  advice: { missing: string; failing: string };
  /** The arguments that come before the command. */
  args(confinement: Confinement): string[];
}

export interface Confinement {
  readable: Readable;
  /** The only folder of the machine that can be written. */
  writable: string;
  /** Where the command sees that folder. Without namespaces, it is the same path. */
  seenAt: string;
  online: boolean;
}
