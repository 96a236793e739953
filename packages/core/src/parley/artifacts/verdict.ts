import type { Verdict } from '../record.js';

export const STATUS_LINES: Readonly<Record<Verdict, string>> = {
  accept: '✅ ACCEPT',
  reserve: '🟡 ACCEPT-WITH-RESERVATIONS',
  block: '❌ BLOCK',
};

const MARKS: readonly [Verdict, RegExp][] = [
  ['accept', /[✅✔]/u],
  ['reserve', /🟡/u],
  ['block', /[❌⛔]/u],
];
const BLOCKS = /^(block(ed|s)?|changes requested|requests? changes|reject(ed)?)\b/;
const RESERVES = /^((accept(ed)?|approved?) with reservations?|reserved?|reservations?)\b/;
const ACCEPTS = /^(accept(ed)?|approved?)$/;
const HEDGES =
  /\b(if|unless|not|no|but|once|after|until|when|pending|provided|subject|except|or|conditional\w*|withdr\w+|block\w*|reserv\w*)\b/;

/** The verdict that a status states beyond doubt. Whatever might mean something else has none. */
export function readVerdict(status: string): Verdict | undefined {
  const marks = MARKS.filter(([, mark]) => mark.test(status)).map(([verdict]) => verdict);
  const [mark] = marks;
  if (marks.length > 1 || status.includes('?') || status.includes('~~')) return undefined;
  if (mark === 'block') return 'block';

  const [stated = '', ...remarks] = status.split('(').map(words);
  if (BLOCKS.test(stated)) return mark ? undefined : 'block';
  if (/\bblock/.test(words(status))) return undefined;
  if (RESERVES.test(stated)) return 'reserve';
  if (!ACCEPTS.test(stated) && !(mark && stated === '')) return undefined;
  if (mark === 'reserve') return 'reserve';
  return HEDGES.test(remarks.join(' ')) ? undefined : 'accept';
}

function words(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
}
