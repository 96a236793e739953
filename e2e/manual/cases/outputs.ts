// The blocks that show a command and its output, held to what the command prints.
import { expectExcerpt, transcriptOf } from '../support/excerpt.js';
import { stage } from '../support/stage.js';
import type { Case } from '../support/typed.js';

const prints: Case = async ({ text }) => {
  const { command, shown } = transcriptOf(text);
  expectExcerpt((await stage().sh(command)).stdout, shown);
};

export const OUTPUTS: Record<string, Case> = {
  'README.md#plenum console': prints,
  'README.md#plenum console 2': prints,
  'README.md#plenum console 3': prints,
};
