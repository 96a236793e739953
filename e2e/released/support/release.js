import os from 'node:os';
import path from 'node:path';

export const COMMIT = '311382d385c2b39db261c2afccbafdaa7b0f6f45';

export const TODAY = path.join(import.meta.dirname, '../../..');

/** Outside the checkout, where it can resolve nothing of today's and no linter sees it. */
export const RELEASED = path.join(
  process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'),
  'plenum',
  `released-${COMMIT}`,
);
