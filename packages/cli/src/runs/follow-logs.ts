import fs from 'node:fs';
import path from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import { readableLog, readTranscripts, type StoredTranscript } from '@plenum/adapters';
import type { RunHandle, RunStatus } from '@plenum/adapters/library';
import { LIMITS, oneLine, scrubSecrets, secretsIn } from '@plenum/core/text';
import { columnsOf, type Context } from '../shell/context.js';
import { exitCodeOf } from '../views/error.js';
import { wrap } from '../views/fit.js';

const POLL_MS = 250;
/** Asking whether a run still goes on replays it, so that is done less often. */
const POLLS_PER_STATUS = 6;

type Part = 'start' | 'text' | 'tool' | 'stderr' | 'reply';
type Say = (part: Part, text: string) => void;

/** Prints what the agents of a run do as it is logged, until no process drives the run. */
export async function followLogs(
  context: Context,
  run: RunHandle,
  runDir: string,
  { agent, last = Infinity }: { agent?: string; last?: number },
): Promise<void> {
  const { signal, stdout } = context;
  const calls = async () =>
    (await readTranscripts(runDir)).filter(
      (call) => call.agent === (agent ?? call.agent) && call.files.prompt !== undefined,
    );
  const keyOf = ({ files }: StoredTranscript): string => path.dirname(files.prompt ?? '');
  const skipped = new Set((await calls()).slice(0, -last).map(keyOf));
  const readers = new Map<string, ReturnType<typeof callReader>>();
  const { agents } = await run.needs();
  const reading = { isWanted: true };
  stdout.once('error', () => (reading.isWanted = false));

  let owed: RunStatus['owed'] = [];
  const seen = new Set<string>();

  for (let poll = 0; reading.isWanted && !signal.aborted; poll++) {
    // Asked first, so that whatever the run wrote before it stopped is still read.
    const status = poll % POLLS_PER_STATUS === 0 ? await standing(run) : undefined;
    const logged = await calls();
    const isNew = (call: StoredTranscript) => !seen.has(keyOf(call));
    // When a new call appears, reread who still owes a turn. A stale list could reveal a sealed
    // reply.
    owed = (logged.some(isNew) ? await standing(run) : status)?.owed ?? owed;
    for (const call of logged) {
      const key = keyOf(call);
      const waiting = owed.find(
        (it) => it.manual && it.kind === call.kind && it.round === call.round,
      );
      if (waiting && isNew(call))
        context.note(
          `The ${call.kind} of ${call.agent} is sealed until ${waiting.agent} hands in.`,
        );
      seen.add(key);
      if (waiting || skipped.has(key)) continue;
      const adapter = agents.find(({ id }) => id === call.agent)?.adapter ?? '';
      const read = readers.get(key) ?? callReader(adapter, call, sayFor(context, call));
      readers.set(key, read);
      await read(call.files, status?.runner === null);
    }
    if (status?.runner === null) {
      context.note(status.finished ? 'The run has ended.' : 'The run is paused.');
      return;
    }
    await sleep(POLL_MS);
  }
  // Only the watching was interrupted, and not the run.
  if (signal.aborted) context.exitCode = exitCodeOf(signal);
}

/**
 * The run's status. Tries twice, since a record that is being written may be briefly unreadable.
 */
function standing(run: RunHandle) {
  return run.status().catch(() => sleep(POLL_MS).then(() => run.status()));
}

function sayFor(context: Context, { agent, kind, round, attempt }: StoredTranscript): Say {
  const marks = { start: '=', text: '│', tool: '>', stderr: '!', reply: '│' };
  const secrets = secretsIn(context.env);
  return (part, line) => {
    // A secret that was logged in two pieces is whole again here.
    const text = scrubSecrets(line, secrets);
    if (context.json) context.printJson({ agent, kind, round, attempt, part, text });
    else context.print(wrap(text, columnsOf(context), `${agent} ${marks[part]} `));
  };
}

/** Returns a function that says what one call has logged since it was last asked. */
function callReader(adapter: string, { kind, round, attempt }: StoredTranscript, say: Say) {
  say('start', `${kind}, round ${round}, attempt ${attempt}`);
  let said = '';
  let isDone = false;
  const words = lineSplitter((line) => say('text', line));
  const readLine = readableLog(adapter, {
    text(text) {
      said = (said + text).slice(-LIMITS.replyBytes);
      words(text);
    },
    tool(name, detail = '') {
      words('\n');
      say('tool', oneLine(`${name} ${detail}`));
    },
    hide: () => undefined,
  });
  const stdout = lineReader(readLine);
  const stderr = lineReader((line) => say('stderr', line));

  return async (files: StoredTranscript['files'], isLast: boolean): Promise<void> => {
    if (isDone) return;
    const reply = files.reply === undefined ? '' : fs.readFileSync(files.reply, 'utf8').trim();
    isDone = reply !== '';
    await stdout(files.stdout, isDone || isLast);
    if (isDone || isLast) words('\n');
    await stderr(files.stderr, isDone || isLast);
    const squeezed = (text: string): string => text.replace(/\s/g, '');
    if (isDone && !squeezed(said).endsWith(squeezed(reply))) say('reply', reply);
  };
}

/** Returns a function that passes on the lines that a file has gained. */
function lineReader(take: (line: string) => void) {
  const decoder = new StringDecoder('utf8');
  let start = 0;
  const write = lineSplitter(take);
  return async (file: string | undefined, isLast: boolean): Promise<void> => {
    if (file === undefined) return;
    for await (const piece of fs.createReadStream(file, { start }) as AsyncIterable<Buffer>) {
      start += piece.length;
      write(decoder.write(piece));
    }
    if (isLast) write('\n');
  };
}

/** Returns a function that takes text in pieces, and passes on each line once it is whole. */
function lineSplitter(take: (line: string) => void) {
  let unfinished = '';
  return (text: string): void => {
    const [first = '', ...more] = text.split(/[\r\n]/);
    const lines = [unfinished + first, ...more];
    unfinished = lines.pop() ?? '';
    for (const line of lines) if (line.trim() !== '') take(line);
  };
}
