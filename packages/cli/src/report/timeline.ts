import type { Digest, DigestCall } from '@plenum/adapters/library';
import { plural } from '@plenum/core/text';
import { formatDuration } from '../views/format.js';
import { aside, markup, row, section, table, type Markup } from './markup.js';

/** Each kind of turn takes the next of the colours that the style sheet has. */
const HUES = 10;

/** A call, or a moment, which has no length. Times are in milliseconds. */
interface Span {
  lane: string;
  start: number;
  end: number;
  what: string;
  /** Its CSS classes. */
  look: string;
}

export function timelineSection({ calls, moments }: Digest): Markup {
  const kinds = [...new Set(calls.map(({ kind }) => kind))];
  const hueOf = (kind: string): string => `hue-${kinds.indexOf(kind) % HUES}`;
  const turns = calls.map((call) => spanOf(call, call.failure ? 'failed' : hueOf(call.kind)));
  const marks = moments.map(({ at, who, label, tone }) => {
    const time = Date.parse(at);
    return { lane: who, start: time, end: time, what: label, look: `mark ${tone}` };
  });
  const lanes = [turns, marks].flatMap((some) => [...new Set(some.map(({ lane }) => lane))].sort());
  const spans = [...turns, ...marks]
    .filter(({ start, end }) => start <= end)
    .sort((a, b) => a.start - b.start);
  if (spans.length === 0)
    return section('timeline', 'Timeline', aside('No turn has a time on record.'));

  const { place, shortened } = scaleOf(spans);
  const first = spans[0]?.start ?? 0;
  const last = spans.reduce((most, { end }) => Math.max(most, end), 0);
  const drawn = [...new Set(lanes)].map((lane) => {
    const bars = spans.filter((span) => span.lane === lane).map((span) => draw(span, place));
    return markup`<span>${lane}</span><svg role="img" aria-label="${lane}: ${bars.length}">${bars}</svg>`;
  });
  const keys = kinds.map((kind) => markup`<li class="${hueOf(kind)}">${kind}</li>`);
  const rows = spans.map(({ lane, start, end, what }) =>
    row(clock(start).slice(5, 19), [lane, what, end > start && formatDuration(end - start)]),
  );
  return section(
    'timeline',
    'Timeline',
    markup`<div class="lanes">${drawn}<p class="axis"><span>${clock(first).slice(0, 16)} UTC</span><span>${formatDuration(last - first)} later${shortened && ', waits drawn short'}</span></p></div>
<ul class="legend">${keys}${calls.some(({ failure }) => failure) && markup`<li class="failed">failed</li>`}</ul>
<details><summary>All ${plural(spans.length, 'step')}</summary>${table('steps', ['UTC', 'Who', 'What', 'Took'], rows)}</details>`,
  );
}

function spanOf(call: DigestCall, look: string): Span {
  const { agent, role, kind, round, startedAt, endedAt, failure, submitted } = call;
  const what = [
    kind,
    round > 0 && `round ${round}`,
    role && `by ${agent}`,
    submitted && 'handed in',
    failure && `failed: ${failure}`,
  ];
  const [start, end] = [Date.parse(startedAt ?? endedAt), Date.parse(endedAt)];
  return { lane: role ?? agent, start, end, what: what.filter(Boolean).join(', '), look };
}

/** Maps times to 0–100. Long pauses are shortened, so that they do not squeeze out the work. */
function scaleOf(spans: readonly Span[]) {
  const gaps: { end: number; length: number }[] = [];
  const first = spans[0]?.start ?? 0;
  let reached = first;
  for (const { start, end } of spans) {
    if (start > reached) gaps.push({ end: start, length: start - reached });
    reached = Math.max(reached, end);
  }
  const busy = gaps.reduce((rest, { length }) => rest - length, reached - first);
  const longest = Math.max(busy / 5, 1);
  const long = gaps.filter(({ length }) => length > longest);
  const elapsed = (time: number): number =>
    long.reduce(
      (sum, { end, length }) => (end <= time ? sum - length + longest : sum),
      time - first,
    );
  const total = Math.max(elapsed(reached), 1);
  return { place: (time: number) => 1 + (98 * elapsed(time)) / total, shortened: long.length > 0 };
}

function draw({ lane, start, end, what, look }: Span, place: (time: number) => number): Markup {
  const percent = (share: number): string => `${share.toFixed(2)}%`;
  const x = percent(place(start));
  if (end === start) {
    return markup`<circle class="${look}" cx="${x}" cy="10" r="5"><title>${lane}: ${what}</title></circle>`;
  }
  const width = percent(Math.max(place(end) - place(start), 0.5));
  return markup`<rect class="${look}" x="${x}" y="1" width="${width}" height="18" rx="3"><title>${lane}: ${what} (${formatDuration(end - start)})</title></rect>`;
}

const clock = (time: number): string => new Date(time).toISOString().replace('T', ' ');
