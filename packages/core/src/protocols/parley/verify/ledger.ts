import { readReceipts, type KickoffReceipt } from '../artifacts/receipts.js';
import { inDeck, names, PROMPT, RECEIPTS } from '../paths.js';
import type { PastVersion } from '../ports.js';
import type { Verifier } from './verifier.js';

// The receipts themselves, and the terms of the idea that they fix.

export function verifyReceipts(verifier: Verifier, history: readonly PastVersion[]): void {
  const { slug, deck, folder, violation } = verifier;
  const text = folder.texts.get(RECEIPTS) ?? '';
  const unreadable = deck.unreadable.get(inDeck(slug, RECEIPTS));
  if (unreadable !== undefined) violation(RECEIPTS, `It ${unreadable}.`);
  for (const line of readReceipts(text).brokenLines) {
    violation(RECEIPTS, `Line ${line} is not a valid receipt.`);
  }
  if (folder.receipts.some(({ type }, index) => type === 'kickoff' && index > 0)) {
    violation(RECEIPTS, 'It holds a kickoff that is not its first receipt.');
  }

  const kept = lastAppended(verifier, history);
  const lost = kept && firstLost(kept.text, text);
  if (kept && lost !== undefined) {
    const commit = kept.commit.slice(0, 12);
    violation(
      RECEIPTS,
      `Receipts are only ever appended, but receipt ${lost} of commit ${commit} changed or went missing.`,
    );
  }
}

/**
 * The last version that only appended to the earlier ones. Rewrites are skipped, so undoing one
 * mends it.
 */
function lastAppended({ warn }: Verifier, history: readonly PastVersion[]) {
  let kept: PastVersion | undefined;
  for (const version of history) {
    if (kept && firstLost(kept.text, version.text) !== undefined) {
      const [first, ...rest] = linesOf(version.text);
      const isNewIdea = rest.length === 0 && first !== linesOf(kept.text)[0];
      if (!isNewIdea || readReceipts(version.text).receipts[0]?.type !== 'kickoff') continue;
      const commit = version.commit.slice(0, 12);
      warn(RECEIPTS, `In commit ${commit} this idea replaced an earlier one of its name.`);
    }
    kept = version;
  }
  return kept;
}

/**
 * The number of the first receipt that `after` lacks. A merge may put lines in between, but keeps
 * their order.
 */
function firstLost(before: string, after: string): number | undefined {
  const wanted = linesOf(before);
  let found = 0;
  for (const line of linesOf(after)) if (line === wanted[found]) found++;
  return found < wanted.length ? found + 1 : undefined;
}

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

export function verifyTerms(verifier: Verifier): void {
  const { folder, prompt, record, warn, violation } = verifier;
  const [kickoff] = folder.all('kickoff');
  verifyRoster(verifier);
  if (!kickoff) return;

  const { terms } = kickoff;
  const newChecks = folder.all('new-checks').at(-1);
  if (newChecks) warn(PROMPT, 'The user changed the checks after kickoff.');
  const changed = {
    'The task': prompt.hash !== kickoff.sha256,
    '`track`': !followsReceipts(verifier, kickoff),
    '`checks` or `setup`': record.policy.checks !== (newChecks ? newChecks.sha256 : terms.checks),
    '`strict_gate`': prompt.strictGate !== terms.strictGate,
    '`auto_implement`': prompt.autoImplement !== terms.autoImplement,
    '`require_model_diversity`': prompt.requireDiversity !== terms.requireDiversity,
  };
  for (const [term, differs] of Object.entries(changed)) {
    if (differs) violation(PROMPT, `${term} changed after kickoff, with no receipt.`);
  }
}

function followsReceipts({ folder, record }: Verifier, { terms }: KickoffReceipt): boolean {
  let { track } = terms;
  for (const { from, to } of folder.all('track')) {
    if (from !== track) return false;
    track = to;
  }
  return track === record.policy.track;
}

/** Each step from one roster to the next must be one that the user asked for. */
function verifyRoster({ folder, prompt, violationIfStrict }: Verifier): void {
  const rosters: { participants: string[]; changes?: string[] }[] = [...folder.rosters, prompt];
  rosters.slice(1).forEach(({ participants: after, changes = [] }, index) => {
    const before = rosters[index]?.participants ?? [];
    const moves = changes.filter((change) => /^(exclude|replace|staff) /.test(change)).join('\n');
    for (const agent of new Set([...before, ...after])) {
      if (before.includes(agent) === after.includes(agent) || names(moves, agent)) continue;
      const how = after.includes(agent) ? 'added to' : 'taken out of';
      violationIfStrict(PROMPT, `${agent} was ${how} \`participants\`, with no receipt.`);
    }
  });
}
