import { asWritten } from '../../documents/text.js';
import { paragraphs } from '../../documents/framing.js';
import { inlineText } from '../../documents/inline-text.js';
import { plural } from '../../documents/text.js';
import { isCall } from '../../engine/fact.js';
import { describeCost, totalUsage } from '../../engine/usage.js';
import { allAgreeWith, type CouncilContext } from './context.js';
import { readSpeeches, type Proceedings, type Speech } from './proceedings.js';
import { isObjection, readDocument, statementHashes } from './record.js';
import type { Item, Meeting, MergedDocument } from './record.js';
import { offeredWording } from './wording.js';

const FULL_POSITIONS = /^### (?:Positions in Full|Reasons for Agreeing)\n\n(?:- .*\n)+\n/gm;
const WORDING = /\n### Wording Offered\n[^]*/;

/** The summary of the round that has just ended, whether in a merge or in consensus. */
export async function latestSummary(meeting: Meeting): Promise<string> {
  const { context, texts } = meeting;
  const document = await readDocument(texts, context.document?.hash ?? '');
  const speeches = await readSpeeches(meeting, context.round, statementHashes(context));
  return summary(speeches, afterVotes(context, document));
}

/** The last round has no merge, so its votes say where each item stands. */
function afterVotes(context: CouncilContext, document: MergedDocument): MergedDocument {
  if (document.round === context.round) return document;
  const items = document.items.map(({ id, kind, text, from }): Item => {
    if (!allAgreeWith(context, id)) return { id, kind: 'disagreement', text, from };
    return { id, kind: kind === 'proposal' ? kind : 'agreement', text, from };
  });
  return { ...document, round: context.round, items, dropped: [] };
}

/** The outcome of a finished meeting: its last document, unedited. `summary` ends the minutes. */
export function outcomeOf(proceedings: Proceedings) {
  const { context, history, speeches } = proceedings;
  const { items = [] } = history.at(-1) ?? {};
  const decisions = items.filter(({ kind }) => kind !== 'proposal').map(({ text }) => text);
  const actionItems = items.filter(({ kind }) => kind === 'proposal').map(({ text }) => text);
  // Only a user's variant of the machine can end while a seat still disagrees.
  const agreeing = context.spoken.filter(
    ({ agreed, objections }) => objections === 0 && items.every(({ id }) => agreed.includes(id)),
  );
  const dissenters = context.seats.filter(({ id }) => !agreeing.some(({ seat }) => seat === id));
  const dissent = dissenters.flatMap(({ id, title }) => {
    const speech = inRound(speeches, context.round).find(({ seat }) => seat === id);
    const points = speech?.points.filter(isObjection) ?? [];
    const said = points.map(({ text, about }) => (about ? `${text} (${about})` : text));
    return (said.length > 0 ? said : ['Did not vote.']).map((text) => `${title}: ${text}`);
  });
  const tally = `${agreeing.length} of ${plural(context.seats.length, 'seat')} agreed with every item`;
  const verdict = dissent.length === 0 ? 'Consensus' : 'Not unanimous';
  const resolutions = paragraphs(
    section('Decisions', decisions.map(inlineText)),
    section('Action Items', actionItems.map(inlineText)),
  );
  const summary = paragraphs(
    '## Meeting Outcome',
    `${verdict} in round ${context.round}: ${tally} below.`,
    resolutions,
    sectionIfAny('Standing Objections', dissent.map(inlineText)),
    listWording(proceedings),
  );
  return { decisions, actionItems, dissent, verdict, tally, resolutions, summary };
}

/** Lists each item for which seats offered other wording. `signed` says whether they are named. */
export function listWording(
  { speeches, history }: Proceedings,
  { signed = true } = {},
): string | false {
  const offers = offeredWording(speeches);
  const entries = [...new Set(offers.map(({ item }) => item))].map((item) => {
    const stands = history.at(-1)?.items.some(({ text }) => text === item);
    const lines = offers
      .filter((offer) => offer.item === item)
      .map(({ seat, round, text }) =>
        labelled(signed ? `${seat}, round ${round}` : `Round ${round}`, inlineText(text)),
      );
    const label = stands ? 'For' : 'For an item since replaced or dropped';
    return [`*${label}:* ${inlineText(item)}`, ...lines].join('\n  - ');
  });
  return (
    entries.length > 0 &&
    paragraphs(
      '### Wording Offered',
      'These seats agreed with the item as written. Nobody voted on their wording, and it changes no item.',
      list(entries),
    )
  );
}

/** Cuts the section "Wording Offered", which version 0.1.0 did not write. */
export const withoutWording = (text: string): string => text.replace(WORDING, '');

/**
 * Whether a text is the minutes of this finished meeting. Those of version 0.1.0 count too,
 * although they lack full positions, reasons and wording.
 */
export function areMinutesOf(proceedings: Proceedings, text: string): boolean {
  const minutes = asWritten(writeMinutes(proceedings));
  return text === minutes || text === withoutWording(minutes).replace(FULL_POSITIONS, '');
}

/**
 * The minutes of the whole meeting. If `paused` gives the reason for a pause, they end with what is
 * still open instead of an outcome.
 */
export function writeMinutes(proceedings: Proceedings, paused?: string): string {
  const { context, topic, directions, history, speeches } = proceedings;
  const rounds = history.flatMap((document) => {
    const said = inRound(speeches, document.round);
    return [summary(said, document), inFull(said), reasons(said)];
  });
  const last = history.at(-1);
  const latest = inRound(speeches, context.round);
  const unmerged = last?.round === context.round ? [] : latest;
  const ending =
    paused !== undefined || !last
      ? [pauseSection(context, latest, paused), reasons(unmerged), listWording(proceedings)]
      : [
          summary(latest, afterVotes(context, last)),
          reasons(unmerged),
          outcomeOf(proceedings).summary,
        ];
  return paragraphs(
    '# Council minutes',
    paused !== undefined && '**Paused without consensus.** The end of these minutes says why.',
    `## Topic\n\n${quote(topic)}`,
    attendance(proceedings),
    directions.length > 0 && paragraphs('## Direction from the user', ...directions.map(quote)),
    ...rounds,
    ...ending,
  );
}

function summary(speeches: readonly Speech[], { round, items, dropped }: MergedDocument): string {
  const ofKind = (wanted: Item['kind']) =>
    items.filter(({ kind }) => kind === wanted).map(itemEntry);
  return paragraphs(
    `## Round ${round}`,
    section('Individual Positions (brief)', inBrief(speeches)),
    section('Agreements', ofKind('agreement')),
    section('Open Disagreements', ofKind('disagreement')),
    section('Proposals', ofKind('proposal')),
    sectionIfAny('Dropped by Agreement', dropped.map(itemEntry)),
    bySeat('Notes', speeches, ({ notes }) => notes),
  );
}

/** What each seat said, so that a reader can check the merge against it. */
function inFull(speeches: readonly Speech[]): string | false {
  return bySeat('Positions in Full', speeches, ({ points }) =>
    points.map(({ kind, about, text }) => `(${about ? `${kind} ${about}` : kind}) ${text}`),
  );
}

/** The reason beside an "agree" blocks nothing, but may hold a doubt that a reader should see. */
function reasons(speeches: readonly Speech[]): string | false {
  return bySeat('Reasons for Agreeing', speeches, ({ assents }) =>
    assents.flatMap(({ item, reason }) => (reason?.trim() ? `(${item}) ${reason.trim()}` : [])),
  );
}

function pauseSection({ seats, round, document }: CouncilContext, heard: Speech[], why?: string) {
  const silent = seats.filter(({ id }) => !heard.some(({ seat }) => seat === id));
  const titles = silent.map(({ title }) => inlineText(title)).join(', ');
  const unmerged = document?.round === round ? [] : heard;
  return paragraphs(
    `## Paused in round ${round}`,
    why && quote(why),
    silent.length > 0 && `Not heard in this round: ${titles}.`,
    sectionIfAny('Heard So Far', inBrief(unmerged)),
    inFull(unmerged),
    bySeat('Standing Objections', heard, ({ points }) =>
      points.filter(isObjection).map(({ text }) => text),
    ),
  );
}

function attendance({ context: { seats, facilitator, document }, facts }: Proceedings): string {
  const calls = facts.filter(isCall);
  const withModels = (agent: string, kinds: readonly string[]): string => {
    const own = calls.filter((call) => call.agent === agent && kinds.includes(call.kind));
    const models = [...new Set(own.flatMap(({ model }) => model ?? []))];
    return inlineText(models.length > 0 ? `${agent} (${models.join(', ')})` : agent);
  };
  const agents = new Set(seats.map(({ agent }) => agent));
  const { known, unknownCalls: unpriced } = describeCost(
    totalUsage(calls),
    (sum) => `$${sum.toFixed(4)}`,
  );
  const rest = unpriced > 0 ? `, and unknown for ${plural(unpriced, 'call')}` : '';
  return paragraphs(
    '## Seats',
    list(seats.map(({ title, agent }) => labelled(title, withModels(agent, ['position', 'vote'])))),
    `Facilitator: ${withModels(facilitator, ['brief', 'merge'])}${agents.has(facilitator) ? ', which also holds a seat' : ''}.`,
    agents.size === 1 &&
      'One agent held all the seats. Their agreement is one model seen through several lenses, not independent opinions.',
    `${plural(calls.length, 'call')}. Cost: ${known ? known + rest : 'unknown'}.`,
    document !== null && `SHA-256 of the last document: \`${document.hash}\``,
  );
}

/** An item as the minutes list it. Its id is shown because the next round's votes refer to it. */
function itemEntry({ id, kind, text, stances = [], verbatim }: Item): string {
  const item = `${inlineText(text)} (${id})`;
  if (kind !== 'disagreement') return item;
  const label = verbatim ? 'Left out by the merge' : 'Proposed resolution';
  return [`*${label}:* ${item}`, ...stances.map(inlineText)].join('\n  - ');
}

const inRound = (speeches: readonly Speech[], round: number) =>
  speeches.filter((speech) => speech.round === round);

const inBrief = (speeches: readonly Speech[]) =>
  speeches.map(({ title, summary: text }) => labelled(title, inlineText(text)));

function bySeat(title: string, speeches: readonly Speech[], pick: (said: Speech) => string[]) {
  const lines = (said: Speech) => pick(said).map((text) => labelled(said.title, inlineText(text)));
  return sectionIfAny(title, speeches.flatMap(lines));
}

const labelled = (title: string, markdown: string) => `**${inlineText(title)}:** ${markdown}`;

const list = (entries: readonly string[]) => entries.map((line) => `- ${line}`).join('\n');

function section(title: string, entries: readonly string[]): string {
  return `### ${title}\n\n${entries.length > 0 ? list(entries) : 'None.'}`;
}

const sectionIfAny = (title: string, entries: readonly string[]) =>
  entries.length > 0 && section(title, entries);

function quote(text: string): string {
  const lines = text.trim().split('\n');
  return lines.map((line) => `> ${inlineText(line)}`.trimEnd()).join('\n');
}

/** The outcome section of some minutes, or `undefined` if the council had not finished. */
export function outcomeIn(minutes: string): string | undefined {
  return /^## Meeting Outcome\r?$[^]*/m.exec(minutes)?.[0].trim();
}
