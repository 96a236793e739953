import { SEVERITIES, totalUsage, type Digest, type DigestCall } from '@plenum/adapters/library';
import type { RunReport, Tone } from '@plenum/adapters/library';
import { formatCost } from '../views/format.js';
import type { Linker } from './artifacts.js';
import { markdown } from './markdown.js';
import { aside, markup, row, section, table, type Markup } from './markup.js';

export function positionsSection({ speakers, rows }: Digest['grid'], link: Linker): Markup {
  if (rows.length === 0) return section('positions', 'Positions', aside('None is on record yet.'));
  const staged = new Set(rows.map(({ stage }) => stage)).size > 1;
  let held: (Tone | undefined)[] = [];
  let changes = 0;
  const body = rows.map(({ stage, title, stances }, index) => {
    const opensStage = stage !== rows[index - 1]?.stage;
    if (opensStage) held = [];
    const cells = stances.map((stance, speaker) => {
      if (!stance) return markup`<span class="quiet">–</span>`;
      const { label, tone, artifact } = stance;
      const changed = tone !== 'neutral' && (held[speaker] ?? tone) !== tone;
      if (tone !== 'neutral') held[speaker] = tone;
      changes += Number(changed);
      const mark = changed && markup`<span role="img" aria-label="changed position:">↻</span> `;
      return link(
        artifact,
        markup`<span class="chip ${tone}${changed && ' changed'}">${mark}${label}</span>`,
      );
    });
    return row(markup`${staged && markup`<small>${opensStage && stage}</small>`}${title}`, cells);
  });
  return section(
    'positions',
    'Positions',
    table('grid', ['', ...speakers], body),
    aside(
      `${changes > 0 ? '↻ marks a change of position.' : 'Nobody changed position.'} Each entry links to its artifact.`,
    ),
  );
}

export function findingsSection(reviews: NonNullable<Digest['reviews']>, link: Linker): Markup {
  if (reviews.length === 0)
    return section('findings', 'Findings', aside('No review is on record.'));
  const chip = (severity: string, label: string | number) =>
    markup`<span class="chip ${severity.toLowerCase()}">${label}</span>`;
  const counts = reviews.map(({ round, findings }) =>
    row(
      `Cycle ${round}`,
      SEVERITIES.map((severity) => {
        const count = findings.filter((finding) => finding.severity === severity).length;
        return count > 0 ? chip(severity, count) : markup`<span class="quiet">0</span>`;
      }),
    ),
  );
  const entries = reviews.flatMap(({ round, findings }) =>
    SEVERITIES.flatMap((severity) => findings.filter((it) => it.severity === severity)).map(
      ({ severity, title, reviewer, artifact }) =>
        markup`<li>${chip(severity, severity.toLowerCase())}<div><div class="prose">${markdown(title)}</div><small>${link(artifact, `${reviewer}, cycle ${round}`)}</small></div></li>`,
    ),
  );
  const list = markup`<ul class="findings">${entries}</ul>`;
  return section(
    'findings',
    'Findings',
    table('counts', ['', ...SEVERITIES.map((it) => it.toLowerCase())], counts),
    entries.length > 8
      ? markup`<details><summary>All ${entries.length} findings</summary>${list}</details>`
      : entries.length > 0 && list,
  );
}

export function usageSection({ calls, agents }: RunReport): Markup {
  const none = 'No call is on record, so tokens and cost are unknown.';
  if (calls.length === 0) return section('usage', 'Usage', aside(none));
  const rows = [...new Set(calls.map(({ agent }) => agent))].sort().map((id) => {
    const own = calls.filter(({ agent }) => agent === id);
    const { adapter, model } = agents.find((agent) => agent.id === id) ?? {};
    const names = new Set([adapter, ...own.map((call) => call.model ?? model)].filter(Boolean));
    return row(markup`${id}<small>${[...names].join(', ')}</small>`, figuresOf(own));
  });
  const head = ['', 'calls', 'tokens in', 'tokens out', 'cost'];
  return section('usage', 'Usage', table('usage', head, [...rows, row('Total', figuresOf(calls))]));
}

function figuresOf(calls: readonly DigestCall[]): (string | number)[] {
  const totals = totalUsage(calls);
  const tokens = (count: number | null, key: 'inputTokens' | 'outputTokens'): string => {
    if (count === null) return 'unknown';
    const partial = calls.some(({ usage }) => usage?.[key] === undefined);
    return `${partial ? 'at least ' : ''}${count.toLocaleString('en-US')}`;
  };
  return [
    totals.calls,
    tokens(totals.input_tokens, 'inputTokens'),
    tokens(totals.output_tokens, 'outputTokens'),
    (totals.cost_usd ?? totals.estimated_cost_usd) === undefined ? 'unknown' : formatCost(totals),
  ];
}
