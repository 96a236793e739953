import type { Subjects } from '@plenum/core';

/** Loaded on first use, since most commands review nothing. */
export const subjects: Subjects = {
  freeze: async (...args) => (await import('./freeze.js')).freeze(...args),
};
