import { execFileSync } from 'node:child_process';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median of each contender's samples. They take turns, so that a busy moment of the machine
 * falls on all alike, and the first pass only warms up.
 */
export async function interleave(passes, contenders) {
  // Or the system would still be writing out what the set-up, or the last measure, left.
  execFileSync('sync');
  const samples = Object.entries(contenders).map(([name, sample]) => ({ name, sample, all: [] }));
  for (let pass = 0; pass <= passes; pass++) {
    for (const { sample, all } of pass % 2 ? samples : samples.toReversed()) {
      all.push(await sample());
    }
  }
  return Object.fromEntries(samples.map(({ name, all }) => [name, median(all.slice(1))]));
}

export const ms = (value) => `${value.toFixed(value < 1 ? 3 : value < 10 ? 2 : 0)} ms`;
