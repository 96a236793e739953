import type { Conversation, Message } from '../conversation.js';
import { unless } from '../http.js';
import type { CommentData, GiteaApi, User } from './gitea-api.js';
import { giteaReviews } from './gitea-reviews.js';

/** A migrated text stands under the account that imported it, and names its `original_author`. */
type Written = CommentData & { original_author?: string };

export async function giteaConversation(api: GiteaApi, number: number): Promise<Conversation> {
  const { call, list } = api;
  const { submitted, commentsOf } = giteaReviews(api, number);
  const general = await list<Written & { created_at: string }>(`/issues/${number}/comments`);
  const reviews = await submitted();
  const messages = general.flatMap((it) => toMessage('comment', it, it.created_at));
  const users = [...general, ...reviews].map(({ user }) => user);
  for (const review of reviews) {
    messages.push(...toMessage('review', review, review.submitted_at));
    for (const it of await commentsOf(review)) {
      const place = { path: it.path, line: it.position || it.original_position || undefined };
      messages.push(...toMessage('comment', it, it.created_at, place));
      users.push(it.user);
    }
  }

  return {
    messages,

    async roleOf(login) {
      if (users.some((user) => user?.login === login && user.id < 0)) return 'bot';
      const path = `/collaborators/${encodeURIComponent(login)}/permission`;
      const answer = await unless([403, 404], call<{ permission: string }>('GET', path));
      if (answer) return /^(?:write|admin|owner)$/.test(answer.permission) ? 'writer' : 'reader';

      // Only an admin may ask that about others. Anyone may ask who can be assigned, which is
      // those who may write, and in an organization also the teams that may only read.
      const assignable = await call<User[]>('GET', '/assignees');
      if (!assignable.some((user) => user.login === login)) return 'reader';
      if (reviews.some(({ user, official }) => official && user?.login === login)) return 'writer';
      // An organization has teams, and only an organization's repository lists any.
      const teams = await unless([405], call('GET', '/teams'));
      return teams ? 'unknown' : 'writer';
    },
  };
}

/** Gitea numbers reviews apart from comments. */
function toMessage(
  kind: string,
  written: Written,
  at: string,
  place?: Message['place'],
): Message[] {
  const { id, user, body, html_url: url, original_author } = written;
  return user && body && !original_author
    ? [{ id: `${kind}-${id}`, author: user.login, text: body, url, at, place }]
    : [];
}
