import { paragraphs } from '../../documents/framing.js';
import { inlineText } from '../../documents/inline-text.js';
import { plural } from '../../documents/text.js';
import { isCall } from '../../engine/fact.js';
import type { Pause } from '../../engine/pause.js';
import { totalUsage } from '../../engine/usage.js';
import {
  isObjection,
  readDirections,
  readDocument,
  readHistory,
  readStatements,
  statementHashes,
} from './record.js';
import type { Item, Meeting, MergedDocument, Statement } from './record.js';
import type { Seat } from './seats.js';
import { readSpeeches, type Speech } from './speeches.js';
import { offeredWording, type OfferedWording } from './wording.js';

const FULL_POSITIONS = /^### (?:Positions in Full|Reasons for Agreeing)\n\n(?:- .*\n)+\n/gm;
const WORDING = /\n### Wording Offered\n[^]*/;

interface Resolutions {
  decisions: string[];
  actionItems: string[];
}

/** What the agreed document says, unedited. */
function resolutionsOf({ items }: MergedDocument): Resolutions {
  return {
    decisions: items.filter(({ kind }) => kind !== 'proposal').map(({ text }) => text),
    actionItems: items.filter(({ kind }) => kind === 'proposal').map(({ text }) => text),
  };
}

/** The summary of the round that has just ended: in a merge, or in consensus on the last one. */
export async function latestSummary({ context, texts }: Meeting): Promise<string> {
  const document = await readDocument(texts, context.document?.hash ?? '');
  const statements = await readStatements(texts, statementHashes(context));
  if (document.round === context.round) return summary(context.seats, statements, document);
  const items = document.items.map(({ id, kind, text, from }): Item => {
    if (!context.spoken.every(({ agreed }) => agreed.includes(id)))
      return { id, kind: 'disagreement', text, from };
    return { id, kind: kind === 'proposal' ? kind : 'agreement', text, from };
  });
  return summary(context.seats, statements, { round: context.round, items, dropped: [] });
}

export function listResolutions(document: MergedDocument): string {
  const { decisions, actionItems } = resolutionsOf(document);
  return paragraphs(
    section('Decisions', decisions.map(inlineText)),
    section('Action Items', actionItems.map(inlineText)),
  );
}

/** Each item that was offered wording, with the offers under it. */
export function listWording(offers: readonly OfferedWording[], last: MergedDocument) {
  const entries = [...new Set(offers.map(({ item }) => item))].map((item) => {
    const stands = last.items.some(({ text }) => text === item);
    const lines = offers
      .filter((offer) => offer.item === item)
      .map(({ seat, round, text }) => labelled(`${seat}, round ${round}`, inlineText(text)));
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

/** Minutes or their outcome as version 0.1.0 wrote them, which ignored wording. */
export const withoutWording = (text: string): string => text.replace(WORDING, '');

/** The seats that have not agreed with all of the document. Only a variant can end with any. */
export function dissenters({ seats, spoken, document }: Meeting['context']): Seat[] {
  const agreeing = spoken.filter(
    ({ agreed, objections }) =>
      objections === 0 && document?.items.every((id) => agreed.includes(id)),
  );
  return seats.filter(({ id }) => !agreeing.some(({ seat }) => seat === id));
}

export function agreement(context: Meeting['context']): string {
  const { length } = context.seats;
  return `${length - dissenters(context).length} of ${plural(length, 'seat')} agreed with every item`;
}

async function readOutcome(meeting: Meeting) {
  const { context, texts } = meeting;
  const wording = offeredWording(await readSpeeches(meeting));
  const document = await readDocument(texts, context.document?.hash ?? '');
  const statements = await readStatements(texts, statementHashes(context));
  const dissent = dissenters(context).flatMap(({ id, title }) => {
    const points = statements.find(({ seat }) => seat === id)?.points.filter(isObjection) ?? [];
    const said = points.map(({ text, about }) => (about ? `${text} (${about})` : text));
    return (said.length > 0 ? said : ['Did not vote.']).map((text) => `${title}: ${text}`);
  });
  const isUnanimous = dissent.length === 0;
  const summary = paragraphs(
    '## Meeting Outcome',
    `${isUnanimous ? 'Consensus' : 'Not unanimous'} in round ${context.round}: ${agreement(context)} below.`,
    listResolutions(document),
    !isUnanimous && section('Standing Objections', dissent.map(inlineText)),
    listWording(wording, document),
  );
  return {
    ...resolutionsOf(document),
    ...(!isUnanimous && { dissent }),
    ...(wording.length > 0 && { wording }),
    summary,
  };
}

/** What a finished meeting came to. `summary` is the end of its minutes. */
export async function readCouncilOutcome(meeting: Meeting) {
  const outcome = await readOutcome(meeting);
  return { ...outcome, rounds: meeting.context.round, minutes: await writeMinutes(meeting) };
}

/** Whether a text is the minutes of this finished meeting. Version 0.1.0 gave positions in brief only. */
export async function areMinutesOf(meeting: Meeting, text: string): Promise<boolean> {
  const minutes = await writeMinutes(meeting);
  return text === minutes || text === withoutWording(minutes).replace(FULL_POSITIONS, '');
}

/** The whole meeting. With a pause it ends in what is still open, and has no outcome. */
export async function writeMinutes(
  meeting: Meeting,
  pause?: Pick<Pause, 'message'>,
): Promise<string> {
  const { context, texts } = meeting;
  const history = await readHistory(meeting);
  const speeches = await readSpeeches(meeting);
  const rounds: string[] = [];
  for (const document of history) {
    const statements = await readStatements(texts, document.statements);
    rounds.push(
      paragraphs(
        summary(context.seats, statements, document),
        inFull(context.seats, statements),
        reasons(speeches, document.round),
      ),
    );
  }
  const last = history.at(-1);
  const unmerged = last?.round !== context.round && reasons(speeches, context.round);
  const ending =
    pause || history.length === 0
      ? [
          await standing(meeting, pause),
          unmerged,
          last && listWording(offeredWording(speeches), last),
        ]
      : [await latestSummary(meeting), unmerged, (await readOutcome(meeting)).summary];
  const directions = readDirections(meeting);
  return paragraphs(
    '# Council minutes',
    pause && '**Paused without consensus.** The end of these minutes says why.',
    `## Topic\n\n${quote(await texts.get(context.topic))}`,
    attendance(meeting),
    directions.length > 0 && paragraphs('## Direction from the user', ...directions.map(quote)),
    ...rounds,
    ...ending,
  );
}

function summary(
  seats: readonly Seat[],
  statements: readonly Statement[],
  { round, items, dropped }: Pick<MergedDocument, 'round' | 'items' | 'dropped'>,
): string {
  const ofKind = (wanted: Item['kind']) => items.filter(({ kind }) => kind === wanted).map(entry);
  const positions = bySeat(seats, statements, (said) => [said.summary]);
  const notes = bySeat(seats, statements, (said) => said.notes);
  return paragraphs(
    `## Round ${round}`,
    section('Individual Positions (brief)', positions),
    section('Agreements', ofKind('agreement')),
    section('Open Disagreements', ofKind('disagreement')),
    section('Proposals', ofKind('proposal')),
    dropped.length > 0 && section('Dropped by Agreement', dropped.map(entry)),
    notes.length > 0 && section('Notes', notes),
  );
}

/** What each seat said, so that a reader can hold the merge to it. */
function inFull(seats: readonly Seat[], statements: readonly Statement[]): string | false {
  const points = bySeat(seats, statements, (said) =>
    said.points.map(({ kind, about, text }) => `(${about ? `${kind} ${about}` : kind}) ${text}`),
  );
  return points.length > 0 && section('Positions in Full', points);
}

/** The reason beside an "agree" blocks nothing, but may hold a doubt that a reader should see. */
function reasons(speeches: readonly Speech[], round: number): string | false {
  const lines = speeches
    .filter((speech) => speech.round === round)
    .flatMap(({ title, assents }) =>
      assents.flatMap(({ item, reason }) =>
        reason?.trim() ? labelled(title, inlineText(`(${item}) ${reason.trim()}`)) : [],
      ),
    );
  return lines.length > 0 && section('Reasons for Agreeing', lines);
}

async function standing(
  { context, texts }: Meeting,
  pause?: Pick<Pause, 'message'>,
): Promise<string> {
  const statements = await readStatements(texts, statementHashes(context));
  const objections = bySeat(context.seats, statements, ({ points }) =>
    points.filter(isObjection).map(({ text }) => text),
  );
  const silent = context.seats.filter(({ id }) => !statements.some(({ seat }) => seat === id));
  const titles = silent.map(({ title }) => inlineText(title)).join(', ');
  const unmerged = context.document?.round !== context.round && statements.length > 0;
  return paragraphs(
    `## Paused in round ${context.round}`,
    pause && quote(pause.message),
    silent.length > 0 && `Not heard in this round: ${titles}.`,
    unmerged &&
      section(
        'Heard So Far',
        bySeat(context.seats, statements, (said) => [said.summary]),
      ),
    unmerged && inFull(context.seats, statements),
    objections.length > 0 && section('Standing Objections', objections),
  );
}

function attendance({ context: { seats, facilitator, document }, facts }: Meeting): string {
  const calls = facts.filter(isCall);
  const held = (agent: string, kinds: readonly string[]): string => {
    const own = calls.filter((call) => call.agent === agent && kinds.includes(call.kind));
    const models = [...new Set(own.flatMap(({ model }) => model ?? []))];
    return inlineText(models.length > 0 ? `${agent} (${models.join(', ')})` : agent);
  };
  const agents = new Set(seats.map(({ agent }) => agent));
  const { cost_usd: cost, calls_without_cost: unpriced } = totalUsage(calls);
  const rest = unpriced > 0 ? `, and unknown for ${plural(unpriced, 'call')}` : '';
  return paragraphs(
    '## Seats',
    list(seats.map(({ title, agent }) => labelled(title, held(agent, ['position', 'vote'])))),
    `Facilitator: ${held(facilitator, ['brief', 'merge'])}${agents.has(facilitator) ? ', which also holds a seat' : ''}.`,
    agents.size === 1 &&
      'One agent held all the seats. Their agreement is one model seen through several lenses, not independent opinions.',
    `${plural(calls.length, 'call')}. Cost: ${cost === null ? 'unknown' : `$${cost.toFixed(4)}${rest}`}.`,
    document !== null && `SHA-256 of the last document: \`${document.hash}\``,
  );
}

/** With its id, since that is how the seats refer to it in the next round. */
function entry({ id, kind, text, stances = [], verbatim }: Item): string {
  const item = `${inlineText(text)} (${id})`;
  if (kind !== 'disagreement') return item;
  const label = verbatim ? 'Left out by the merge' : 'Proposed resolution';
  return [`*${label}:* ${item}`, ...stances.map(inlineText)].join('\n  - ');
}

function bySeat(
  seats: readonly Seat[],
  statements: readonly Statement[],
  pick: (statement: Statement) => string[],
): string[] {
  return statements.flatMap((statement) => {
    const title = seats.find(({ id }) => id === statement.seat)?.title ?? statement.seat;
    return pick(statement).map((text) => labelled(title, inlineText(text)));
  });
}

const labelled = (title: string, markdown: string) => `**${inlineText(title)}:** ${markdown}`;

const list = (entries: readonly string[]) => entries.map((line) => `- ${line}`).join('\n');

function section(title: string, entries: readonly string[]): string {
  return `### ${title}\n\n${entries.length > 0 ? list(entries) : 'None.'}`;
}

function quote(text: string): string {
  const lines = text.trim().split('\n');
  return lines.map((line) => `> ${inlineText(line)}`.trimEnd()).join('\n');
}

/** The end of a council's minutes, if they are those of a finished one. */
export function outcomeIn(minutes: string): string | undefined {
  return /^## Meeting Outcome\r?$[^]*/m.exec(minutes)?.[0].trim();
}
