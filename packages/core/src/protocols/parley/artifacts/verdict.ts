import { withholdsConsent } from '../../../documents/doubts.js';
import type { Verdict } from '../record.js';

export const STATUS_LINES: Readonly<Record<Verdict, string>> = {
  accept: '✅ ACCEPT',
  reserve: '🟡 ACCEPT-WITH-RESERVATIONS',
  block: '❌ BLOCK',
};

const MARKS: readonly [Verdict, RegExp][] = [
  ['accept', /[✅✔]/u],
  ['reserve', /🟡/u],
  ['block', /[❌⛔🚫🛑]/u],
];
const BLOCKS = /^(block(ed|s)?|changes requested|requests? changes|reject(ed)?)\b/;
const RESERVES = /^((accept(ed)?|approved?) with reservations?|reserved?|reservations?)\b/;
const ACCEPTS = /^(accept(ed)?|approved?)$/;
const HEDGES = new RegExp(
  '\\b(if|unless|not?|never|cannot|\\w+n t|but|however|(al)?though|once|after|before|until|when|' +
    'pending|provided|assuming|subject|except|only|without|or|maybe|would|must|needs?|requires?|' +
    'tbd|todo|draft|example|template|(condition|partial|provision|tentativ|withdr|reserv)\\w*)\\b',
);
/**
 * An empty checkbox, angle brackets or a thumb down can reverse the meaning of the word beside it.
 */
const OTHER_SYMBOL = /[^\p{L}\p{N}\s*_`.,:;'"—–✅✔☑👍-]/u;
const COUNTER_PROPOSAL = /^\W{0,8}counter[ -]?proposal[^:]{0,40}:(.*)$/is;
const NO_PROPOSAL =
  /^\W{0,20}(?:$|(?:none|no|n\/a|nil|not (?:needed|applicable|required))(?: needed| required)?(?:[^\w ]| \W|$)|what you would sign|notes:)/i;
const BLOCKS_IN_NOTES = /^notes: (?:(?:blocked|blocking|rejected)[.:!]|❌ ?block)/iu;

/** The verdict that a status line states, or `undefined` if there is any doubt. */
export function readVerdict(status: string): Verdict | undefined {
  const marks = MARKS.filter(([, mark]) => mark.test(status)).map(([verdict]) => verdict);
  const [mark] = marks;
  if (marks.length > 1 || status.includes('?') || status.includes('~~')) return undefined;
  if (mark === 'block') return 'block';

  const [stated = '', ...remarks] = status.split('(').map(words);
  if (BLOCKS.test(stated)) return mark ? undefined : 'block';
  if (/\b(block|reject)/.test(words(status))) return undefined;
  if (RESERVES.test(stated)) return 'reserve';
  if (!ACCEPTS.test(stated) && !(mark && stated === '')) return undefined;
  if (mark === 'reserve') return 'reserve';
  const bare = (status.split('(')[0] ?? '').replace(/\uFE0F|!\s*$/g, '');
  return OTHER_SYMBOL.test(bare) || HEDGES.test(remarks.join(' ')) ? undefined : 'accept';
}

/** The line of a signoff that takes back the acceptance in its status, if any does. */
export function contradiction(verdict: Verdict | undefined, block: string): string | undefined {
  if (verdict === undefined || verdict === 'block') return undefined;
  const lines = block.split('\n').filter((line) => !/^\s*>/.test(line));
  return lines.find((line, index) => {
    const proposal = COUNTER_PROPOSAL.exec(line)?.[1];
    if (proposal === undefined)
      return BLOCKS_IN_NOTES.test(line) || withholdsConsent(line, verdict === 'reserve');
    // A reservation may say what it would prefer.
    const said = proposal.trim() === '' ? (lines[index + 1] ?? '') : proposal;
    return verdict === 'accept' && !NO_PROPOSAL.test(said);
  });
}

function words(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
}
