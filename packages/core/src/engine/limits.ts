const KIB = 1024;
export const MIB = 1024 * KIB;

/** Past these, input is refused or sent back. Nothing is ever cut to fit. */
export const LIMITS = {
  inputBytes: MIB,
  replyBytes: MIB,
  outputStreamBytes: 64 * MIB,
  frontmatterBytes: 64 * KIB,
  agents: 32,
} as const;
