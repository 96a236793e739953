import { byteLength, normalizeText } from '../documents/text.js';
import { LIMITS } from './limits.js';
import type { Checked, Reply, TurnPlan } from './turn-definition.js';
import type { Lease } from './workspace.js';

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

/** Puts a delivery to the turn's gate, after the limits that hold for every turn. */
export async function judge(
  plan: TurnPlan,
  { text, from, extras, refusal }: Delivery,
  sentBack: Reply['sentBack'],
): Promise<Checked<unknown>> {
  if (refusal !== undefined) return { ok: false, problems: [refusal] };
  if (isOverLimit(text, plan.view?.files?.[plan.output ?? ''])) {
    return { ok: false, problems: ['The reply is larger than 1 MiB. Make it much shorter.'] };
  }
  if (text.trim() === '' && Object.keys(extras).length === 0) {
    const missing = from === 'file' ? `Nothing was written to ${plan.output ?? ''}.` : undefined;
    return { ok: false, problems: [missing ?? 'The reply was empty.'] };
  }
  const checked = await plan.accept({ text, from, extras, sentBack });
  return checked.ok ? checked : { quote: text, ...checked };
}
