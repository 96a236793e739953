import { sha256 as digest } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';

/** The SHA-256 of a text as UTF-8, in hex. */
export function sha256(text: string): string {
  return bytesToHex(digest(text));
}
