import { readJsonReply } from '../documents/json-reply.js';
import { withoutReasoning } from '../documents/reasoning.js';
import type { Schema } from '../documents/schema.js';
import { byteLength, normalizeText } from '../documents/text.js';
import type { Briefing } from './briefing.js';
import type { Call, TurnAccepted, TurnFailed } from './fact.js';
import type { TextStore } from './journal.js';
import { RETRY_BY_FAILURE, type Failure } from './launcher.js';
import { LIMITS } from './limits.js';
import { accepted, type Checked, type Reply, type TurnSpec } from './turn-definition.js';
import type { Lease } from './workspace.js';

const REASONING_SKIPPED = 'Only what follows the end of your reasoning was read.';
const CUT_OFF = 'The reply was cut off before its end. Make it shorter.';

/** What came back from an attempt, before it is judged. */
export interface Delivery extends Omit<Reply, 'json' | 'sentBack'> {
  /** Why the output file could not be taken. */
  refusal?: string;
  dropped: string[];
}

/** A delivery that is only a message, with no files. */
export function messageDelivery(text: string): Delivery {
  return { text, from: 'message', extras: {}, dropped: [] };
}

/** Reads the turn's output file, and the extra files that its spec `collects`, from a workspace. */
export async function collect(spec: TurnSpec, lease: Lease, message: string): Promise<Delivery> {
  const delivery = messageDelivery(message);
  const changes = await lease.changes();
  for (const path of changes) {
    if (path === spec.output) continue;
    const reading = spec.collects?.(path) ? await lease.read(path) : undefined;
    if (reading?.status === 'read') delivery.extras[path] = reading.text;
    else delivery.dropped.push(path);
  }
  if (spec.output === undefined) return delivery;

  const reading = await lease.read(spec.output);
  // A file that the view supplied and the agent left alone is no reply.
  const written = reading.status === 'read' && reading.text !== spec.view?.files?.[spec.output];
  return {
    ...delivery,
    from: 'file',
    text: written ? reading.text : '',
    refusal: reading.status === 'refused' ? `${spec.output} ${reading.reason}.` : undefined,
  };
}

/**
 * Whether a reply is too large. If the agent appended to a `given` text, only its addition counts.
 */
export function isOverLimit(text: string, given?: string): boolean {
  if (byteLength(text) <= LIMITS.replyBytes) return false;
  const whole = normalizeText(text);
  if (given === undefined || !whole.startsWith(given)) return true;
  return byteLength(whole.slice(given.length).replace(/^\n/, '')) > LIMITS.replyBytes;
}

/** An accepted reply comes with the `answer` to store: its text without the model's reasoning. */
export type Judged =
  | (Extract<Checked<unknown>, { ok: true }> & { answer: string })
  | Extract<Checked<unknown>, { ok: false }>;

/** Checks the limits that hold for every turn, then runs the turn's own validator. */
export async function judge(
  { spec, schema }: Briefing,
  { text, from, extras, refusal, recorded }: Delivery,
  sentBack: Reply['sentBack'],
): Promise<Judged> {
  const given = spec.view?.files?.[spec.output ?? ''];
  if (refusal !== undefined) return { ok: false, problems: [refusal] };
  if (isOverLimit(text, given)) {
    return { ok: false, problems: ['The reply is larger than 1 MiB. Make it much shorter.'] };
  }
  if (text.trim() === '' && Object.keys(extras).length === 0) {
    const missing = from === 'file' ? `Nothing was written to ${spec.output ?? ''}.` : undefined;
    return { ok: false, problems: [missing ?? 'The reply was empty.'] };
  }
  const read = recorded ? accepted(text) : answerIn(text, given);
  if (!read.ok) return { quote: text, ...read };
  const files = { ...extras };
  for (const [path, content] of Object.entries(extras)) {
    const file = withoutReasoning(content);
    if (!file.ok) return { ok: false, problems: file.problems.map((why) => `${path}: ${why}`) };
    files[path] = file.value;
  }

  const answer = read.value;
  const reply = { text: answer, from, extras: files, sentBack, recorded };
  const json = schema ? await jsonIn(answer, schema, recorded) : accepted(undefined);
  const checked = json.ok ? await spec.accept({ json: json.value, ...reply }) : json;
  if (checked.ok) return { ...checked, answer };
  const problems = answer === text ? checked.problems : [...checked.problems, REASONING_SKIPPED];
  return { quote: answer, ...checked, problems };
}

async function jsonIn(text: string, schema: Schema<unknown>, recorded?: boolean) {
  const read = readJsonReply(text, schema, { recorded });
  return read.ok && read.value instanceof Promise
    ? (read.value as Promise<Checked<unknown>>)
    : read;
}

/**
 * Strips the model's reasoning. If it appended to a `given` text, the reasoning comes after that.
 */
function answerIn(text: string, given = ''): Checked<string> {
  const kept = given.trimEnd();
  const whole = normalizeText(text);
  if (kept === '' || !whole.startsWith(kept)) return withoutReasoning(text);
  const added = whole.slice(kept.length);
  const answer = withoutReasoning(added);
  if (!answer.ok) return answer;
  return accepted(
    answer.value === added ? text : `${given.replace(/\n?$/, '\n')}\n${answer.value}`,
  );
}

/** Makes the fact that records a call. `judged` is absent if the reply may have been cut short. */
export async function factOfCall(
  call: Call & Pick<TurnFailed, 'task' | 'at'>,
  judged: Judged | undefined,
  texts: TextStore,
  failure?: Failure,
): Promise<TurnAccepted | TurnFailed> {
  if (judged?.ok) {
    const reply = await texts.put(judged.answer);
    return { type: 'turn.accepted', ...call, reply, value: judged.value };
  }
  const { problems = [CUT_OFF], keep, quote } = judged ?? {};
  const kept = keep && quote !== undefined ? { reply: await texts.put(quote) } : {};
  const cause = failure ?? { code: 'INVALID_REPLY', message: problems.join(' ') };
  const repair = RETRY_BY_FAILURE[cause.code] === 'as-repair' ? { problems } : {};
  return { type: 'turn.failed', ...call, failure: cause, ...repair, ...kept };
}
