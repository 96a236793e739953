import { createHash } from 'node:crypto';
import path from 'node:path';
import { totalUsage, type RunReport } from '@plenum/adapters/library';
import { displayName, plural, titleOf } from '@plenum/core/text';
import { VERSION } from '../version.js';
import { besideId, formatParent, formatUsage } from '../views/format.js';
import { artifactsSection, linkerOf } from './artifacts.js';
import { chartSection } from './chart.js';
import { Markup, markup } from './markup.js';
import { leadOf } from './outcome.js';
import { scriptedNotice } from './standing.js';
import { STYLE } from './style.js';
import { findingsSection, positionsSection, usageSection } from './tables.js';
import { timelineSection } from './timeline.js';

/**
 * The report as one HTML file. Its security policy blocks loads and scripts, in case escaping
 * fails.
 */
export function reportPage(report: RunReport, root: string): string {
  const { status, agents, calls, reviews, artifacts } = report;
  const link = linkerOf(artifacts);
  const title = titleOf(report.subject) || 'Untitled';
  const style = createHash('sha256').update(STYLE).digest('base64');
  const notice = scriptedNotice(report);
  const who = agents.map((it) =>
    besideId(it.id, status.protocol === 'parley' ? displayName(it) : undefined),
  );
  const facts = [
    `${plural(agents.length, 'agent')}: ${who.join(', ')}`,
    calls.length > 0 && formatUsage(totalUsage(calls)),
    status.parent && `follows on from ${formatParent(status.parent, (dir) => path.basename(dir))}`,
  ];
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${style}'; base-uri 'none'; form-action 'none'">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header>
<p class="eyebrow"><b>Plenum</b> ${status.protocol} · ${path.basename(status.reference ?? '')}</p>
<h1>${title}</h1>
<p class="quiet">${facts.filter(Boolean).join(' · ')}</p>
${notice && markup`<p class="notice">${notice}</p>`}
</header>
<main>
${leadOf(report, root, link)}
<div class="course">${chartSection(report.chart)}<div>${timelineSection(report)}${positionsSection(report.grid, link)}</div></div>
<div class="pair">${reviews && findingsSection(reviews, link)}${usageSection(report)}</div>
${artifactsSection(artifacts)}
</main>
<footer class="quiet">Made by Plenum ${VERSION}. Texts are their authors' own; states, votes and counts are computed from the record.</footer>
</body>
</html>
`.html;
}
