import type { Git } from './git.js';

export interface GitObject {
  id: string;
  bytes: Buffer;
}

/** Reads any number of objects, named as in `HEAD:path`, with one process. */
export async function objectsAt(
  git: Git,
  names: readonly string[],
): Promise<(GitObject | undefined)[]> {
  if (names.length === 0) return [];
  const { bytes } = await git.attempt(['cat-file', '--batch'], { input: `${names.join('\n')}\n` });
  let at = 0;
  return names.map(() => {
    const start = bytes.indexOf('\n', at) + 1;
    // An object that is missing gets a line that says so, and no content.
    const [, id, size] = /^([0-9a-f]+) \w+ (\d+)\n$/.exec(bytes.toString('utf8', at, start)) ?? [];
    at = id === undefined ? start : start + Number(size) + 1;
    return id === undefined ? undefined : { id, bytes: bytes.subarray(start, at - 1) };
  });
}
