import type { PersonComment } from '@plenum/core';

/** What has been written on one pull request, by anyone. */
export interface Conversation {
  /** Comments, inline comments and reviews' texts. No drafts, and none of the forge's own notes. */
  messages: Message[];
  /** Asks the forge for the current role of a message's author. A `reader` has no write access. */
  roleOf(author: string): Promise<Role>;
}

/** `unknown`: the forge does not tell this token. */
export type Role = 'writer' | 'reader' | 'bot' | 'unknown';

export interface Message extends PersonComment {
  /** When it was written, in ISO 8601. */
  at: string;
}
