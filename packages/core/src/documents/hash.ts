import { sha256 as digest } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';

interface Platform {
  process?: {
    getBuiltinModule?(name: 'crypto'): { hash?: (algorithm: string, text: string) => string };
  };
}

let hash: ((text: string) => string) | undefined;

/** The SHA-256 of a text as UTF-8, in hex. */
export function sha256(text: string): string {
  return (hash ??= fastestHash())(text);
}

/** Node's own is many times faster. A browser or a workflow's sandbox has no synchronous one. */
function fastestHash(): (text: string) => string {
  const native = (globalThis as Platform).process?.getBuiltinModule?.('crypto').hash;
  return native ? (text) => native('sha256', text) : (text) => bytesToHex(digest(text));
}
