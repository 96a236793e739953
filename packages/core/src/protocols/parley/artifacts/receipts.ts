import { schemaOf } from '../../../documents/schema.js';
import type { BudgetCaps } from '../../../engine/budget.js';
import { PlenumError } from '../../../engine/errors.js';
import type { Call, CheckResult } from '../../../engine/fact.js';
import type { AgentRecord, RunSettings } from '../../../engine/journal.js';
import { isObject } from '../../../engine/json.js';
import type { Launcher } from '../../../engine/launcher.js';
import type { RecordedCall } from '../../../engine/run.js';
import type { ReviewCause } from '../machine/context.js';
import type { TurnKind } from '../machine/facts.js';
import { RECEIPTS } from '../paths.js';
import { entryOf, type Policy } from '../record.js';
import type { Track } from '../tracks.js';
import compiled from './receipt.generated.js';

/**
 * One line of `_receipts.jsonl`: something that the files alone cannot show, such as who wrote one.
 */
export type Receipt = { v: 1; at: string } & ReceiptBody;

export type ReceiptBody =
  | KickoffReceipt
  | TurnReceipt
  | RepairReceipt
  /** An agent asked the user in place of delivering. */
  | { type: 'deferral'; task: string; agent: string; calls: ReceiptCall[] }
  /** A signoff that Plenum did not collect, and the draft that it was found under. */
  | { type: 'seen'; agent: string; path: string; sha256: string; draft: string }
  | { type: 'moved'; from: string; to: string }
  | { type: 'ruling'; topic: string; choice: string; by: string; text?: string }
  | { type: 'reopened'; stage: 'design' | 'review'; round: number; cause: ReviewCause }
  | { type: 'track'; from: Track; to: Track; by: string; reason?: string }
  /** The participants or their launch settings changed. */
  | { type: 'roster'; participants: string[]; agents: LaunchSettings[]; changes: string[] }
  /** `commit` is where the implementation branch starts. */
  | { type: 'begun'; implementer: string; branch: string; commit: string }
  /** Someone else moved the branch, and this commit is now the one that is judged. */
  | { type: 'adopted'; commit: string; empty?: boolean }
  /** How the change up to this commit could weaken the checks. It replaces any earlier list. */
  | { type: 'cautions'; commit: string; changes: string[] }
  | { type: 'checks'; task: string; commit: string; passed: boolean; results: CheckResult[] }
  /** The user gave the idea other checks. The hash is of their commands, if there are any. */
  | { type: 'new-checks'; sha256?: string }
  /** The caps from here on. */
  | ({ type: 'budget' } & BudgetCaps)
  /**
   * Calls that had no receipt when the run paused, because their turn was held back or unfinished.
   */
  | ({ type: 'calls'; task: string; calls: ReceiptCall[] } & Pick<Call, 'agent' | 'kind' | 'round'>)
  | { type: 'closed'; status: 'final' | 'complete' | 'abandoned' };

export interface KickoffReceipt {
  type: 'kickoff';
  /** The hash of the task. `protocol` is the hash of COOPERATION.md. */
  sha256: string;
  protocol: string;
  /** The fields of the prompt that say how strict the idea is. */
  terms: Pick<Policy, 'track' | 'checks' | 'strictGate' | 'autoImplement' | 'requireDiversity'>;
  participants: string[];
  agents: LaunchSettings[];
  liveness?: Record<string, string>;
  /** The draft that holds the user's own plan, if the idea opened with one. */
  plan?: { path: string; sha256: string };
  /** On local-dir: the branch that gets the idea's record, and that its code starts from. */
  branch?: string;
  /** The record goes to `idea/<slug>` instead, until the user merges it. */
  record?: 'branch';
  /** What comes before the slug in the name of the code's branch, unless that is `feature/`. */
  branchPrefix?: string;
  /** The language that the user wants the task translated into. */
  translateTo?: string;
  /** Round 1 asks for a mark on each existing alternative. Earlier versions did not. */
  asksForMarks?: true;
  settings?: RunSettings;
}

/** The user had the form of an agent's file mended. */
export interface RepairReceipt {
  type: 'repair';
  path: string;
  agent: string;
  /** The hash of the repaired file. */
  sha256: string;
  /** The whole file as it was, so that `verify` can compare the two without git's history. */
  original: string;
  reason: string;
}

export interface TurnReceipt {
  type: 'turn';
  task: string;
  kind: TurnKind;
  agent: string;
  round: number;
  /** A goal check leaves no file. */
  path?: string;
  /** The hash of the author's part only, as UTF-8 with LF. */
  sha256: string;
  /** Every attempt, the accepted one last. */
  calls: ReceiptCall[];
  /** The hash of the draft that a signoff signed. */
  draft?: string;
  commit?: string;
  cycle?: number;
  /** This delivery left the code as it was. */
  unchanged?: boolean;
  verdict?: string;
  reason?: string;
  saw?: string[];
  quotes?: string[];
}

export type ReceiptCall = Pick<Call, 'model' | 'refused' | 'usage' | 'startedAt' | 'submitted'> & {
  endedAt: string;
};

type ReceiptWithCalls = Extract<Receipt, { calls: ReceiptCall[] }>;

/** Frozen at kickoff, so that resuming never switches a model unasked. */
export interface LaunchSettings extends AgentRecord {
  delivery?: Launcher['delivery'];
  program?: string;
  backend?: string;
  timeouts?: Partial<Record<string, number>>;
}

const schema = schemaOf<Receipt>(compiled);
/** The fields that each type of receipt must have. An unknown type needs none. */
const REQUIRED: { [TBody in ReceiptBody as TBody['type']]: (keyof TBody)[] } = {
  kickoff: ['sha256', 'participants', 'agents', 'terms'],
  turn: ['task', 'kind', 'agent', 'round', 'sha256', 'calls'],
  repair: ['path', 'agent', 'sha256', 'original', 'reason'],
  deferral: ['task', 'agent', 'calls'],
  seen: ['agent', 'path', 'sha256', 'draft'],
  moved: ['from', 'to'],
  ruling: ['topic', 'choice'],
  reopened: ['stage', 'round', 'cause'],
  track: ['from', 'to'],
  roster: ['participants', 'agents', 'changes'],
  begun: ['implementer', 'commit'],
  adopted: ['commit'],
  cautions: ['commit', 'changes'],
  checks: ['task', 'commit', 'passed', 'results'],
  closed: ['status'],
  calls: ['task', 'agent', 'calls'],
  'new-checks': [],
  budget: [],
};

/**
 * Parses the receipts, and lists the invalid lines. Each `path` is updated to where its file is
 * now.
 */
export function readReceipts(text: string): { receipts: Receipt[]; brokenLines: number[] } {
  const receipts: Receipt[] = [];
  const brokenLines: number[] = [];
  text.split('\n').forEach((line, index) => {
    if (line.trim() === '') return;
    const checked = schema.check(parseLine(line));
    const required = checked.ok ? entryOf<string[]>(REQUIRED, checked.value.type) : [];
    if (!checked.ok || required?.some((key) => !(key in checked.value)))
      return void brokenLines.push(index + 1);
    receipts.push(checked.value);
  });

  // Go backwards, so that a file that moved several times is resolved in one pass.
  const destinations = new Map<string, string>();
  for (const receipt of receipts.toReversed()) {
    const filed = receipt.type === 'kickoff' ? receipt.plan : receipt;
    if (receipt.type === 'moved') {
      destinations.set(receipt.from, destinations.get(receipt.to) ?? receipt.to);
    } else if (filed && 'path' in filed && filed.path !== undefined) {
      filed.path = destinations.get(filed.path) ?? filed.path;
    }
  }
  return { receipts, brokenLines };
}

/** The receipt that opened an idea, if Plenum opened it. It is the first line. */
export function kickoffIn(text = ''): KickoffReceipt | undefined {
  return ofType(readReceipts(text.split('\n', 1).join('')).receipts, 'kickoff')[0];
}

/**
 * The user's plan, from the first receipt only, so that no receipt added later can skip the rounds.
 */
export function userPlanIn([first]: readonly Receipt[]): KickoffReceipt['plan'] {
  return first?.type === 'kickoff' ? first.plan : undefined;
}

export function settingsIn(receipts: readonly Receipt[]): RunSettings {
  const settings = ofType(receipts, 'kickoff')[0]?.settings ?? { protocol: 'parley' };
  const changed = ofType(receipts, 'budget').at(-1);
  if (!changed) return settings;
  const { maxCalls, maxCostUsd, maxTokens } = changed;
  const isCapped = (maxCalls ?? maxCostUsd ?? maxTokens) !== undefined;
  return { ...settings, budget: isCapped ? { maxCalls, maxCostUsd, maxTokens } : undefined };
}

/** Every call on record, once, with the last receipt that lists it. */
export function recordedCalls(receipts: readonly Receipt[]) {
  const calls = new Map<string, RecordedCall & { call: ReceiptCall; receipt: ReceiptWithCalls }>();
  for (const receipt of receipts) {
    if (!('calls' in receipt)) continue;
    const { task } = receipt;
    for (const call of receipt.calls) {
      const { endedAt: at, startedAt = '', usage } = call;
      calls.set(task + at + startedAt, { task, at, usage, call, receipt });
    }
  }
  return [...calls.values()];
}

export function appendReceipts(text: string, at: string, bodies: readonly ReceiptBody[]): string {
  const lines = bodies.map((body) => `${JSON.stringify({ v: 1, at, ...body })}\n`);
  return (text === '' || text.endsWith('\n') ? text : `${text}\n`) + lines.join('');
}

export function ofType<TType extends Receipt['type']>(
  receipts: readonly Receipt[],
  type: TType,
): Extract<Receipt, { type: TType }>[] {
  return receipts.filter((it): it is Extract<Receipt, { type: TType }> => it.type === type);
}

/** The latest warnings about how the change could weaken the checks. */
export function cautionsOf(receipts: readonly Receipt[]): string[] {
  return ofType(receipts, 'cautions').at(-1)?.changes ?? [];
}

function parseLine(line: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return undefined;
  }
  if (isObject(value) && typeof value.v === 'number' && value.v > 1) {
    throw new PlenumError('FORMAT_TOO_NEW', `${RECEIPTS} was written by a newer Plenum.`, {
      next: 'Upgrade Plenum.',
    });
  }
  return value;
}
