import { withoutReasoning } from '../documents/reasoning.js';
import { byteLength, normalizeText } from '../documents/text.js';
import { messageOf } from './errors.js';
import { LIMITS } from './limits.js';
import { accepted, type Checked, type Reply, type TurnPlan } from './turn-definition.js';
import type { Lease } from './workspace.js';

const REASONING_SKIPPED = 'Only what follows the end of your reasoning was read.';

/** What came back from an attempt, before it is judged. */
export interface Delivery extends Omit<Reply, 'sentBack'> {
  /** Why the output file could not be taken. */
  refusal?: string;
  dropped: string[];
}

export function messageDelivery(text: string): Delivery {
  return { text, from: 'message', extras: {}, dropped: [] };
}

/** Takes the owed file and the plan's extras from a workspace, and nothing else. */
export async function collect(plan: TurnPlan, lease: Lease, message: string): Promise<Delivery> {
  const delivery = messageDelivery(message);
  const changes = await lease.changes();
  for (const path of changes) {
    if (path === plan.output) continue;
    const reading = plan.collects?.(path) ? await lease.read(path) : undefined;
    if (reading?.status === 'read') delivery.extras[path] = reading.text;
    else delivery.dropped.push(path);
  }
  if (plan.output === undefined) return delivery;

  const reading = await lease.read(plan.output);
  // A file that the view supplied and the agent left alone is no reply.
  const written = reading.status === 'read' && reading.text !== plan.view?.files?.[plan.output];
  return {
    ...delivery,
    from: 'file',
    text: written ? reading.text : '',
    refusal: reading.status === 'refused' ? `${plan.output} ${reading.reason}.` : undefined,
  };
}

/** Where a reply is appended to a text that the turn was `given`, only the new part counts. */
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

/** Puts a delivery to the turn's gate, after the limits that hold for every turn. */
export async function judge(
  plan: TurnPlan,
  { text, from, extras, refusal, recorded }: Delivery,
  sentBack: Reply['sentBack'],
): Promise<Judged> {
  const given = plan.view?.files?.[plan.output ?? ''];
  if (refusal !== undefined) return { ok: false, problems: [refusal] };
  if (isOverLimit(text, given)) {
    return { ok: false, problems: ['The reply is larger than 1 MiB. Make it much shorter.'] };
  }
  if (text.trim() === '' && Object.keys(extras).length === 0) {
    const missing = from === 'file' ? `Nothing was written to ${plan.output ?? ''}.` : undefined;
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
  const checked = await plan.accept({ text: answer, from, extras: files, sentBack, recorded });
  if (checked.ok) return { ...checked, answer };
  const problems = answer === text ? checked.problems : [...checked.problems, REASONING_SKIPPED];
  return { quote: answer, ...checked, problems };
}

export interface Fault {
  violation?: string;
  warning?: string;
}

export const asViolation = (error: unknown): Fault => ({ violation: messageOf(error) });

/**
 * Judges a stored reply again; `matches` says whether a value is the one on record. A reply that
 * holds only by the rules under which it was accepted is a warning.
 */
export async function judgeAgain(
  plan: TurnPlan,
  text: string,
  sentBack: Reply['sentBack'],
  matches: (value: unknown) => boolean,
): Promise<Fault> {
  const today = await judge(plan, messageDelivery(text), sentBack);
  if (today.ok && matches(today.value)) return {};
  const then = await judge(plan, { ...messageDelivery(text), recorded: true }, sentBack);
  if (!then.ok) return { violation: `Its reply is not valid. ${then.problems.join(' ')}` };
  if (!matches(then.value)) {
    return { violation: 'The journal records something other than its reply says.' };
  }
  const why = today.ok ? 'Its reasoning was read as its answer.' : today.problems.join(' ');
  return { warning: `This version would not have counted its reply so. ${why}` };
}

/** Where a reply is appended to a text that the turn was `given`, reasoning opens the new part. */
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
