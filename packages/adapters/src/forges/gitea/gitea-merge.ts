import { poll, type ClientOptions, type ForgeClient } from '../client.js';
import { ForgeError } from '../http.js';
import type { GiteaApi, PullData } from './gitea-api.js';

/**
 * Waits until Gitea has processed a push, some seconds after it shows it. Before that, Gitea would
 * merge on stale approvals, and may later dismiss new ones.
 */
export function pushWatcher(options: ClientOptions, { timeline }: GiteaApi) {
  const processed = new Set<string>();

  return async (number: number, head: string): Promise<void> => {
    if (processed.has(`${number} ${head}`)) return;
    const read = () => timeline(number);
    let sightings = 0;
    await poll(options, read, (events) => {
      if (events.some(({ type, body }) => type === 'pull_push' && body.includes(head))) sightings++;
      // The event appears a moment before the dismissals, so wait for one more poll.
      return sightings > 1;
    });
    processed.add(`${number} ${head}`);
  };
}

export function giteaMerge(
  options: ClientOptions,
  { call }: GiteaApi,
  awaitPush: ReturnType<typeof pushWatcher>,
): ForgeClient['merge'] {
  return async ({ number, base }, head, title) => {
    await awaitPush(number, head);
    const read = () => call<PullData>('GET', `/pulls/${number}`);
    const { merged, mergeable } = await poll(options, read, (it) => it.merged || it.mergeable);
    if (merged) return undefined;
    if (!mergeable) return `It conflicts with ${base}, or Gitea is still finding out if it does.`;
    try {
      // Without `force_merge`, an admin is held to the branch's protection like anyone.
      const how = { Do: 'merge', MergeTitleField: title, head_commit_id: head };
      await call('POST', `/pulls/${number}/merge`, how);
      return undefined;
    } catch (error) {
      if (!(error instanceof ForgeError) || error.isOutage) throw error;
      // The base has just moved. Report it as an outage, so that the merge is retried.
      if (/try again later|push out of date/i.test(error.message))
        throw new ForgeError(0, error.message);
      return /behind the base branch/i.test(error.message) ? { cause: 'behind' } : error.message;
    }
  };
}
