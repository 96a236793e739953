import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isObject, scrubSecrets, type Transcripts, type Turn } from '@plenum/core';
import { namesIn, orUndefined, parseJson, readIfPresent } from '../system/files.js';
import { ignoredDir } from '../system/scratch.js';
import { scrubbingWriter } from '../system/scrubbing-writer.js';

const PARTS = {
  prompt: 'prompt.md',
  stdout: 'stdout.log',
  stderr: 'stderr.log',
  reply: 'reply.md',
} as const;

type Part = keyof typeof PARTS;

/** One call to an agent, and where its texts are. A part that was empty has no file. */
export interface StoredTranscript extends Pick<
  Turn,
  'id' | 'agent' | 'kind' | 'round' | 'attempt'
> {
  files: Partial<Record<Part, string>>;
}

/** Keeps each call in a numbered directory under the run's `logs/`, scrubbed of secrets. */
export function fileTranscripts(runDir: string, secrets: readonly string[]): Transcripts {
  const logs = path.join(runDir, 'logs');
  let count: number | undefined;

  return {
    async open({ id, agent, kind, round, attempt }, prompt) {
      if (count === undefined) {
        // Ignoring the logs in git also keeps them out of the other agents' copies of the project.
        if (isOurs(logs)) ignoredDir(logs);
        const last = (await callsIn(logs)).at(-1);
        count ??= last ? parseInt(last, 10) : 0;
      }
      const name = `${String(++count).padStart(5, '0')}-${agent}-${kind}`;
      const dir = path.join(logs, name.replace(/[^\w.-]/g, '_').slice(0, 120));
      const turn = JSON.stringify({ id, agent, kind, round, attempt });
      mkdirSync(dir, { recursive: true });
      writeFileSync(path.join(dir, 'turn.json'), `${turn}\n`);

      const keep = (part: Part) => (text: string) =>
        appendOrDrop(path.join(dir, PARTS[part]), text);
      keep('prompt')(scrubSecrets(prompt, secrets));
      const streams = {
        stdout: scrubbingWriter(secrets, keep('stdout')),
        stderr: scrubbingWriter(secrets, keep('stderr')),
      };
      return {
        write: (stream, text) => streams[stream].write(text),
        close(reply) {
          streams.stdout.end();
          streams.stderr.end();
          keep('reply')(scrubSecrets(reply, secrets));
          return Promise.resolve();
        },
      };
    },
  };
}

/** The calls of a run, oldest first. */
export async function readTranscripts(runDir: string): Promise<StoredTranscript[]> {
  const logs = path.join(runDir, 'logs');
  const transcripts: StoredTranscript[] = [];
  for (const name of await callsIn(logs)) {
    const dir = path.join(logs, name);
    const turn = parseJson((await readIfPresent(path.join(dir, 'turn.json'))) ?? '');
    const present = await namesIn(dir);
    const parts = Object.entries(PARTS).filter(([, file]) => present.includes(file));
    const files = Object.fromEntries(parts.map(([part, file]) => [part, path.join(dir, file)]));
    if (isObject(turn)) transcripts.push({ ...turn, files } as StoredTranscript);
  }
  return transcripts;
}

/** Whether `logs/` is new or empty. The run's directory may already have one of the user's. */
function isOurs(logs: string): boolean {
  return !existsSync(logs) || readdirSync(logs).every((name) => name === '.gitignore');
}

async function callsIn(logs: string): Promise<string[]> {
  return (await namesIn(logs)).filter((name) => /^\d+-/.test(name));
}

/** Synchronous, so that an agent that prints fast cannot fill memory with queued writes. */
function appendOrDrop(file: string, text: string): void {
  // A log that cannot be written must not cost the turn that was paid for.
  if (text !== '') orUndefined(() => appendFileSync(file, text, { mode: 0o600 }));
}
