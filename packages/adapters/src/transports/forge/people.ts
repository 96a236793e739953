import { oneLine } from '@plenum/core';
import type { ForgeView, NewComments, PersonComment } from '@plenum/core';
import type { Pull } from '../../forges/client.js';
import type { Role } from '../../forges/conversation.js';
import { cached } from '../../system/cache.js';
import type { Session } from './reconcile.js';

type Access = Pick<Session, 'client' | 'tokens'>;

/** Every post of Plenum's starts so, whichever command or account made it. */
const MARKER = /^\s*<!-- plenum:/;
const QUOTE = /^ {0,3}>.*(?:\n {0,3}>.*)*/gm;
/** A shorter line could be in one of Plenum's posts by chance. */
const SHORTEST_MATCH = 20;
const EXCERPT = 200;

/** What people with write access wrote on an idea's requests, apart from what is taken already. */
export async function commentsOfPeople(
  access: Access,
  pulls: readonly Pull[],
  view: ForgeView,
  isTaken: (id: string) => boolean,
): Promise<NewComments> {
  const comments: PersonComment[] = [];
  const warnings = new Set<string>();
  const roles = new Map<string, Promise<Role>>();
  let agents: Set<string> | undefined;

  for (const pull of pulls) {
    const conversation = await access.client.conversation?.(pull);
    if (!conversation) continue;
    const messages = conversation.messages.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
    const ours = messages.filter(({ text }) => MARKER.test(text)).map(({ text }) => letters(text));
    for (const { id, author, url, place, text: written } of messages) {
      // Plenum's quotes hold zero-width spaces, which no agent would repeat.
      const text = written.replace(/\r\n?/g, '\n').replaceAll('\u200B', '');
      if (isTaken(id) || MARKER.test(text) || text.replace(QUOTE, '').trim() === '') continue;
      const role = await cached(roles, author, () => conversation.roleOf(author));
      if (role === 'bot') continue;
      agents ??= await agentAccounts(access, view);
      if (agents.has(author.toLowerCase()))
        warnings.add(
          `What ${author} wrote on ${pull.url} is no direction: it is an agent's account.`,
        );
      else if (role === 'reader')
        warnings.add(
          `What ${author} wrote on ${pull.url} is no direction: that takes write access.`,
        );
      else if (role === 'unknown')
        warnings.add(
          `What ${author} wrote on ${pull.url} is no direction yet: only an admin's token can tell whether they have write access.`,
        );
      else comments.push({ id, author, url, place, text: shortenQuotesOf(ours, text) });
    }
  }
  return { comments, warnings: [...warnings] };
}

/**
 * The agents' logins, in lower case. The user's own is left out, even if an agent posts through it.
 */
async function agentAccounts({ client, tokens }: Access, { requests, handles = {} }: ForgeView) {
  const logins = Object.values(handles).map((handle) => handle.replace(/^@/, ''));
  for (const { participants, remarks } of requests) {
    for (const agent of [...participants, ...remarks.map(({ author }) => author)]) {
      const token = tokens.of(agent);
      if (token !== undefined) logins.push(await client.account(token));
    }
  }
  const accounts = new Set(logins.map((login) => login.toLowerCase()));
  accounts.delete((await client.account(tokens.shared)).toLowerCase());
  return accounts;
}

/**
 * Shortens a person's quotes of Plenum's posts and labels them, so they are not taken as
 * directions.
 */
function shortenQuotesOf(posts: readonly string[], text: string): string {
  const isOurs = (line: string): boolean =>
    line.length >= SHORTEST_MATCH && posts.some((post) => post.includes(line));
  return text.replace(QUOTE, (quote) => {
    const lines = quote.split('\n').map((line) => line.replace(/^[\s>]+/, ''));
    if (!lines.map(letters).some(isOurs)) return quote;
    const said = oneLine(lines.filter((line) => !MARKER.test(line)).join(' '));
    const start = Array.from(said).slice(0, EXCERPT).join('');
    return `> In reply to Plenum's post, which is no direction: ${start}${start === said ? '' : '...'}`;
  });
}

/** A forge's quote may differ from the post in its markup. */
const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');
