import type { Objection, RunReport } from '@plenum/adapters/library';
import { plural } from '@plenum/core/text';
import type { Linker } from './artifacts.js';
import { markdown } from './markdown.js';
import { aside, markup, section, type Markup } from './markup.js';
import { caveatsOf, unfinished, wording } from './standing.js';

// Past so many characters a part is folded, so that it does not push the rest out of sight.
const SHORT_TEXT = 2000;
const SHORT_ASIDE = 600;

/** A long dissent in a narrow column would leave the page beside it empty. */
export function leadOf(report: RunReport, root: string, link: Linker): Markup {
  const isLong = report.dissent.map(({ text }) => text).join().length > SHORT_TEXT / 2;
  return markup`<div class="${isLong ? 'stack' : 'lead'}">${outcomeSection(report, root)}${dissentSection(report, root, link)}</div>`;
}

function outcomeSection(report: RunReport, root: string): Markup {
  const { substance, verification } = report;
  const { label, tone, summary } = report.outcome ?? unfinished(report);
  const violations = verification.violations.map((note) => wording(note, root));
  const holds = violations.length === 0;
  return markup`<section id="outcome" class="${holds ? tone : 'against'}"><h2>Outcome</h2>
<p class="verdict">${holds ? label : `${label}. The record does not verify`}</p>
${!holds && markup`<ul class="violations">${violations.map((it) => markup`<li>${it}</li>`)}</ul>`}
<div class="prose">${markdown(summary)}</div>
${substance && part(substance.title, markup`<div class="prose">${markdown(substance.text)}</div>`, substance.text.length > SHORT_TEXT)}
${holds && aside('The record was verified offline when this page was made.')}
</section>`;
}

function dissentSection(report: RunReport, root: string, link: Linker): Markup {
  const { dissent, earlier, outcome } = report;
  const list = (objections: readonly Objection[]): Markup =>
    markup`<ul class="dissent">${objections.map(
      ({ who, label, tone, text, artifact }) =>
        markup`<li><b>${who}</b> ${link(artifact, markup`<span class="chip ${tone}">${label}</span>`)}<div class="prose">${markdown(text)}</div></li>`,
    )}</ul>`;
  const caveats = caveatsOf(report, root);
  const lengthOf = (texts: readonly string[]): number => texts.join().length + 80 * texts.length;
  return section(
    'dissent',
    'Open dissent',
    dissent.length > 0
      ? list(dissent)
      : markup`<p>${outcome ? 'None is on record.' : 'None is on record so far.'}</p>`,
    caveats.length > 0 &&
      part(
        plural(caveats.length, 'caveat'),
        markup`<ul class="caveats">${caveats.map((it) => markup`<li>${it}</li>`)}</ul>`,
        lengthOf(caveats) > SHORT_ASIDE,
      ),
    earlier.length > 0 &&
      part(
        plural(earlier.length, 'earlier objection'),
        markup`<div class="earlier">${list(earlier)}</div>`,
        lengthOf(earlier.map(({ text }) => text)) > SHORT_ASIDE,
      ),
  );
}

function part(title: string, content: Markup, isFolded: boolean): Markup {
  return isFolded
    ? markup`<details><summary>${title}</summary>${content}</details>`
    : markup`<h3>${title}</h3>${content}`;
}
