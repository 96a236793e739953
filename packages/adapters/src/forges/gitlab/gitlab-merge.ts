import { poll, type ClientOptions, type ForgeClient } from '../client.js';
import { ForgeError, unless } from '../http.js';
import type { gitlabApi, MergeRequest } from './gitlab-api.js';
import {
  forbidsMergeCommits,
  hasMergeTrain,
  mergeStatusReason,
  STILL_CHECKING,
} from './gitlab-rules.js';

const ON_TRAIN = ['idle', 'fresh', 'stale', 'merging'];

const statusOf = ({ detailed_merge_status = 'mergeable' }: MergeRequest) => detailed_merge_status;

/** The merge call would skip a merge train, so where there is one the request joins it. */
export function gitlabMerge(
  options: ClientOptions,
  { call, project, inProject, on }: ReturnType<typeof gitlabApi>,
): ForgeClient['merge'] {
  return async (pull, sha, merge_commit_message) => {
    const settings = await project();
    const train = hasMergeTrain(settings)
      ? await inProject(`/merge_trains/merge_requests/${pull.number}`)
      : undefined;
    if (train === undefined) {
      const forbidden = forbidsMergeCommits(settings);
      if (forbidden) return forbidden;
    } else {
      const car = await unless([403, 404], call<{ status: string }>('GET', train));
      if (car && ON_TRAIN.includes(car.status)) return { cause: 'queued' };
    }
    // The merge call itself ignores `squash: false`.
    await on(pull).call('PUT', '', { squash: false });
    const request = await poll(
      options,
      () => on(pull).call('GET'),
      (it) => it.sha === sha && !STILL_CHECKING.includes(statusOf(it)),
    );
    const status = statusOf(request);
    if (request.state === 'merged') return undefined;
    if (status === 'need_rebase') return { cause: 'behind' };
    if (status !== 'mergeable') return mergeStatusReason(status);
    try {
      if (train === undefined) await on(pull).call('PUT', '/merge', { sha, merge_commit_message });
      else await call('POST', train, { sha });
      return train === undefined ? undefined : { cause: 'queued' };
    } catch (error) {
      if (!(error instanceof ForgeError) || error.isOutage) throw error;
      return error.status === 401 ? `The token may not merge into ${pull.base}.` : error.message;
    }
  };
}
