import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from '@jest/globals';

const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-test-')));
afterAll(() => fs.rmSync(base, { recursive: true, force: true }));

export function emptyDir(): string {
  return fs.mkdtempSync(path.join(base, 'dir-'));
}
