const THEMES = `
:root {
  --page: #f5f5f2; --card: #fff; --well: #f1f1ee; --line: #deded9; --ink: #1d2026; --quiet: #626873;
  --accent: #3a4fc4; --accent-wash: #eceffd; --pale: #c9cbd0;
  --for: #14683a; --for-wash: #dff3e6; --reserved: #7d5200; --reserved-wash: #fcefcd;
  --against: #b0231c; --against-wash: #fde5e2;
}
@media screen and (prefers-color-scheme: dark) { :root {
  --page: #111317; --card: #1a1d23; --well: #252931; --line: #30353e; --ink: #e7e9ed; --quiet: #9da5b2;
  --accent: #9aabff; --accent-wash: #252c4b; --pale: #454b56;
  --for: #7fdba3; --for-wash: #173626; --reserved: #f0c569; --reserved-wash: #3a2e12;
  --against: #ff9f96; --against-wash: #46201d;
} }
.for { --tone: var(--for); --wash: var(--for-wash) }
.reserved, .minor { --tone: var(--reserved); --wash: var(--reserved-wash) }
.against, .major { --tone: var(--against); --wash: var(--against-wash) }
.neutral, .nit { --tone: var(--quiet); --wash: var(--well) }
.critical { --tone: var(--card); --wash: var(--against) }
.failed { --hue: var(--against) } .mark { --hue: var(--tone) }
.hue-0 { --hue: #5470dd } .hue-1 { --hue: #62b5ea } .hue-2 { --hue: #9467d6 } .hue-3 { --hue: #d79be0 }
.hue-4 { --hue: #1f9187 } .hue-5 { --hue: #7fc968 } .hue-6 { --hue: #e9b338 } .hue-7 { --hue: #a9743e }
.hue-8 { --hue: #f29a72 } .hue-9 { --hue: #7b8798 }
`;

const LAYOUT = `
* { box-sizing: border-box }
body {
  max-width: 70rem; margin: 0 auto; padding: 1.75rem clamp(.75rem, 3vw, 2rem) 3rem;
  background: var(--page); color: var(--ink); overflow-wrap: break-word;
  font: 15px/1.5 Inter, system-ui, sans-serif; -webkit-text-size-adjust: 100%;
}
h1 { margin: .2rem 0; font-size: clamp(1.35rem, 4vw, 1.85rem); line-height: 1.2; letter-spacing: -.02em }
h2 { margin: 0 0 .7rem; color: var(--quiet); font-size: .75rem; letter-spacing: .08em; text-transform: uppercase }
h3 { margin: 1rem 0 .35rem; font-size: .95rem }
p { margin: .35rem 0 }
a { color: var(--accent) }
a:has(> .chip) { text-decoration: none }
small, .quiet, .eyebrow { color: var(--quiet); font-size: .82rem; font-weight: 400 }
.eyebrow b { margin-right: .4rem; color: var(--accent) }
.notice { display: inline-block; padding: .2rem .65rem; border-radius: 6px; background: var(--reserved-wash); color: var(--reserved); font-size: .85rem }
main, main > div, .course > div { display: grid; gap: .9rem; grid-template-columns: minmax(0, 1fr) }
main { margin: .8rem 0 1rem }
section { padding: 1rem clamp(.8rem, 2.5vw, 1.25rem); border: 1px solid var(--line); border-radius: 12px; background: var(--card) }
section > .quiet { margin: .7rem 0 0 }
summary { padding: .3rem 0; color: var(--accent); font-size: .88rem; cursor: pointer }
@media (min-width: 56rem) {
  main > .lead { grid-template-columns: minmax(0, 3fr) minmax(0, 2fr) }
  main > .course { grid-template-columns: 21rem minmax(0, 1fr) }
  .course > div { grid-template-rows: auto 1fr }
  main > .pair { grid-template-columns: none; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr) }
}
`;

const PARTS = `
.verdict { margin: -.2rem 0 .2rem; color: var(--tone); font-size: 1.5rem; font-weight: 700; line-height: 1.25; letter-spacing: -.01em }
.violations { padding: .6rem .8rem .6rem 1.8rem; border-radius: 8px; background: var(--against-wash); color: var(--against) }
.caveats, .violations { overflow-wrap: anywhere }
.caveats { margin: 0; padding-left: 1.1rem; font-size: .88rem }
.dissent, .findings, .legend { margin: 0; padding: 0; list-style: none }
.dissent > li + li { margin-top: .6rem; padding-top: .6rem; border-top: 1px solid var(--line) }
.earlier { color: var(--quiet); font-size: .88rem }
.chip { display: inline-block; padding: .1rem .55rem; border-radius: 1rem; background: var(--wash); color: var(--tone); font-size: .8rem; font-weight: 500; white-space: nowrap }
.changed { box-shadow: 0 0 0 1.5px var(--tone); font-weight: 700 }
.findings > li { display: grid; grid-template-columns: 4.4rem minmax(0, 1fr); gap: .4rem; place-items: baseline start; margin-top: .7rem }
.findings > li > div { max-width: 100% } .findings p { margin: 0 }

.chart { display: block; width: 100%; max-width: 20rem; margin: 0 auto }
.arrow { fill: none; stroke: var(--pale); marker-end: url(#head) } #head { fill: var(--pale) }
.taken { stroke: var(--accent); stroke-width: 2; marker-end: url(#head-taken) } #head-taken { fill: var(--accent) }
.skips { stroke-dasharray: 4 3 }
.state rect { fill: var(--card); stroke: var(--pale) }
.state text { fill: var(--quiet); font-size: 13px; text-anchor: middle } .state tspan { font-weight: 700 }
.visited rect { fill: var(--accent-wash); stroke: var(--accent) } .visited text { fill: var(--ink) }
.current rect { fill: var(--accent); stroke: var(--accent) } .current text { fill: var(--card); font-weight: 700 }

.lanes { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr); gap: 3px .7rem; align-items: center; font-size: .82rem }
.lanes > span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.lanes svg { width: 100%; height: 20px; overflow: visible; border-radius: 4px; background: var(--well) }
.lanes svg * { fill: var(--hue) }
.lanes .failed { fill: var(--against-wash); stroke: var(--against); stroke-dasharray: 3 2 }
.axis { grid-column: 2; display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; margin: 0; color: var(--quiet); font-size: .75rem }
.legend { display: flex; flex-wrap: wrap; gap: 0 .8rem; margin: .4rem 0 0; color: var(--quiet); font-size: .78rem }
.legend li::before { content: ''; display: inline-block; box-sizing: border-box; width: .65rem; height: .65rem; margin-right: .3rem; border-radius: 3px; background: var(--hue) }
.legend .failed::before { border: 1px dashed var(--against); background: var(--against-wash) }

.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: .86rem }
th, td { padding: .25rem .4rem; text-align: left }
tbody tr { border-top: 1px solid var(--line) }
thead th { color: var(--quiet); font-size: .78rem; font-weight: 500 }
th[scope=row] { padding-left: 0; font-weight: 500; white-space: nowrap }
.grid td, .grid thead th, .counts td, .counts thead th { text-align: center }
.grid th[scope=row] { position: sticky; left: 0; width: 1%; background: var(--card) }
.grid th small { display: inline-block; width: 3.6rem }
.usage td, .usage thead th { text-align: right } .usage small { display: inline-block; margin-left: .5rem }
.usage th[scope=row] { white-space: normal }
.usage tbody tr:last-child > * { font-weight: 700 }
@media (max-width: 34rem) {
  .usage small { display: block; margin: 0 } .usage th[scope=row] { min-width: 5.5rem }
  .grid th small { display: block } .grid td, .grid thead th { padding-inline: .15rem }
  .grid .chip { padding-inline: .4rem; font-size: .72rem }
}

.shelf { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr)); gap: 0 1.5rem }
.shelf > h3, .artifact[open] { grid-column: 1 / -1 } .shelf > h3:first-child { margin-top: 0 }
.artifact { min-width: 0; border-top: 1px solid var(--line) }
.artifact > summary { padding: .45rem 0; color: var(--ink) }
.artifact[open] > summary { font-weight: 700 }
.artifact > div { max-width: 50rem; margin: 0 0 1rem .25rem; padding-left: clamp(.6rem, 2vw, 1rem); border-left: 2px solid var(--line); scroll-margin-top: 4rem }
.artifact > div:target { border-color: var(--accent) }
.fields { display: flex; flex-wrap: wrap; gap: 0 1rem; margin: 0 0 .6rem; font-size: .78rem; overflow-wrap: anywhere }
.fields dt, .fields dd { display: inline; margin: 0 } .fields dt { margin-right: .3rem; color: var(--quiet) }
.prose { overflow-x: auto }
.prose :is(h4, h5, h6) { margin: .9rem 0 .25rem; font-size: .88rem } .prose h4 { font-size: 1.15rem } .prose h5 { font-size: 1rem }
.prose :is(ul, ol) { margin: .25rem 0; padding-left: 1.5rem }
.prose hr { border: 0; border-top: 1px solid var(--line) }
blockquote { margin: .5rem 0; padding-left: .8rem; border-left: 3px solid var(--line) }
code, pre, .comment { font: .86em/1.45 ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace }
code { padding: .1em .3em; border-radius: 4px; background: var(--well) }
pre { padding: .7rem; overflow-x: auto; border-radius: 8px; background: var(--well) } pre code { padding: 0; font-size: 1em }
.comment, .comment summary { color: var(--quiet) }
`;

export const STYLE = THEMES + LAYOUT + PARTS;
