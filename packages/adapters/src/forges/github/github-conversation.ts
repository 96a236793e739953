import type { Conversation, Message } from '../conversation.js';
import { allPages, unless } from '../http.js';
import { ISSUE, PULL, type Api } from './github-api.js';

interface Written {
  id: number | bigint;
  /** Null once the account is deleted. */
  user: { login: string; type: string } | null;
  body?: string;
  html_url: string;
}

export async function githubConversation(
  api: Api,
  at: { owner: string; repo: string },
  number: number,
): Promise<Conversation> {
  const [issue, pull] = [
    { ...at, issue_number: number },
    { ...at, pull_number: number },
  ];
  const general = await allPages((page) => api(`GET ${ISSUE}/comments`, { ...issue, ...page }));
  const inline = await allPages((page) => api(`GET ${PULL}/comments`, { ...pull, ...page }));
  const reviews = await allPages((page) => api(`GET ${PULL}/reviews`, { ...pull, ...page }));
  // The token's own account sees the review that it has not submitted yet.
  const drafts = reviews.filter(({ state }) => state === 'PENDING');
  const users = [...general, ...inline, ...reviews].map(({ user }) => user);

  return {
    messages: [
      // An app can write under a person's name.
      ...general
        .filter((it) => !it.performed_via_github_app)
        .flatMap((it) => toMessage('issue', it, it.created_at)),
      ...reviews
        .filter((it) => !drafts.includes(it))
        .flatMap((it) => toMessage('review', it, it.submitted_at)),
      ...inline
        .filter((it) => !drafts.some(({ id }) => id === it.pull_request_review_id))
        .flatMap((it) => {
          // `line` is null once a later commit has changed that line.
          const line = it.subject_type === 'file' ? undefined : (it.line ?? it.original_line);
          return toMessage('inline', it, it.created_at, { path: it.path, line: line ?? undefined });
        }),
    ],

    async roleOf(username) {
      if (users.some((user) => user?.login === username && user.type === 'Bot')) return 'bot';
      const route = 'GET /repos/{owner}/{repo}/collaborators/{username}/permission';
      const answer = await unless([404], api(route, { ...at, username }));
      // Maintain counts as `write` here, and triage as `read`.
      return ['admin', 'write'].includes(answer?.data.permission ?? '') ? 'writer' : 'reader';
    },
  };
}

/** GitHub numbers each kind of message separately, so the id includes the kind. */
function toMessage(kind: string, written: Written, at = '', place?: Message['place']): Message[] {
  const { id, user, body, html_url: url } = written;
  return user && body
    ? [{ id: `${kind}-${id}`, author: user.login, text: body, url, at, place }]
    : [];
}
