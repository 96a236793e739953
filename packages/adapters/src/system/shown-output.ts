import { scrubSecrets } from '@plenum/core';

export const SHOWN_CHARACTERS = 16_000;

/** The end of what a command printed, without secrets. `isPartial` if its start is already lost. */
export function shownOutput(
  printed: string,
  secrets: readonly string[],
  isPartial: boolean,
): string {
  const scrubbed = scrubSecrets(printed, secrets);
  const isCut = isPartial || scrubbed.length > SHOWN_CHARACTERS;
  return (isCut ? '[Earlier output is left out.]\n' : '') + scrubbed.slice(-SHOWN_CHARACTERS);
}
