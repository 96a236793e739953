import type { Pull } from '../client.js';
import type { Conversation, Message } from '../conversation.js';
import { unless } from '../http.js';
import type { gitlabApi, User } from './gitlab-api.js';
import { DEVELOPER } from './gitlab-rules.js';

interface Note {
  id: number;
  body: string;
  author: User;
  created_at: string;
  system?: boolean;
  /** Older servers call it `confidential`. */
  internal?: boolean;
  confidential?: boolean;
  position?: { new_path: string; new_line?: number | null; old_line?: number | null } | null;
}

/** The notes of a review that is not yet submitted are kept elsewhere, so none is listed. */
export async function gitlabConversation(
  { call, list, inProject }: Pick<ReturnType<typeof gitlabApi>, 'call' | 'list' | 'inProject'>,
  pull: Pull,
): Promise<Conversation> {
  const path = await inProject(`/merge_requests/${pull.number}/discussions`);
  const notes = (await list<{ notes: Note[] }>(path))
    .flatMap((discussion) => discussion.notes)
    // An internal note is hidden from some who can read the branch.
    .filter((note) => !note.system && !note.internal && !note.confidential);

  return {
    messages: notes.map((note) => toMessage(note, pull)),

    async roleOf(login) {
      const id = notes.find(({ author }) => author.username === login)?.author.id;
      // A note's author does not say whether it is a bot.
      const user = await unless([404], call<{ bot?: boolean }>('GET', `/users/${id}`));
      if (!user) return 'reader';
      if (user.bot) return 'bot';
      // `all` takes in those who are members through a group.
      const membership = await inProject(`/members/all/${id}`);
      const member = await unless([404], call<{ access_level: number }>('GET', membership));
      return member && member.access_level >= DEVELOPER ? 'writer' : 'reader';
    },
  };
}

function toMessage({ id, body, author, created_at, position }: Note, { url }: Pull): Message {
  const line = position?.new_line ?? position?.old_line ?? undefined;
  return {
    id: `note-${id}`,
    author: author.username,
    text: body,
    url: `${url}#note_${id}`,
    at: created_at,
    place: position ? { path: position.new_path, line } : undefined,
  };
}
