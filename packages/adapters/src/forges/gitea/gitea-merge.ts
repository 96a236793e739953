import { poll, type ClientOptions, type ForgeClient } from '../client.js';
import { ForgeError } from '../http.js';
import type { GiteaApi, PullData } from './gitea-api.js';

/**
 * Gitea shows a push at once, but takes it in some seconds later. Until then it would merge on the
 * approvals of the push before, and afterwards it may dismiss those that came meanwhile.
 */
export function pushWatcher(options: ClientOptions, { timeline }: GiteaApi) {
  const takenIn = new Set<string>();

  return async (number: number, head: string): Promise<void> => {
    if (takenIn.has(`${number} ${head}`)) return;
    const read = () => timeline(number);
    let sightings = 0;
    await poll(options, read, (events) => {
      if (events.some(({ type, body }) => type === 'pull_push' && body.includes(head))) sightings++;
      // The event comes a moment before the dismissals.
      return sightings > 1;
    });
    takenIn.add(`${number} ${head}`);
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
      // The base has just moved. As an outage, it is tried again in a moment.
      if (/try again later|push out of date/i.test(error.message))
        throw new ForgeError(0, error.message);
      return /behind the base branch/i.test(error.message) ? { cause: 'behind' } : error.message;
    }
  };
}
