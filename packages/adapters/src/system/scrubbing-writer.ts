import { scrubSecrets } from '@plenum/core';

const LONGEST_HELD = 256 * 1024;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----/;

/** Passes a stream on without its secrets, also those that arrive split between chunks. */
export function scrubbingWriter(secrets: readonly string[], sink: (text: string) => void) {
  let held = '';
  const release = (length: number): void => {
    if (length > 0) sink(scrubSecrets(held.slice(0, length), secrets));
    held = held.slice(length);
  };
  return {
    write(text: string) {
      held += text;
      if (text.includes('\n')) {
        const lines = held.slice(0, held.lastIndexOf('\n') + 1);
        release(startOfOpenKey(lines) ?? lines.length);
      }
      if (held.length > LONGEST_HELD) release(endOfLastWord(held));
    },
    end: () => release(held.length),
  };
}

function startOfOpenKey(text: string): number | undefined {
  const closed = text.lastIndexOf('-----END ') + 1;
  const at = text.slice(closed).search(PRIVATE_KEY);
  return at === -1 ? undefined : closed + at;
}

function endOfLastWord(text: string): number {
  return Math.max(text.lastIndexOf(' '), text.lastIndexOf('"')) + 1 || text.length;
}
