// `npm run bench` runs every measure, and `npm run bench -- decide status` those that it names.
import os from 'node:os';
import { formatTable } from './support/table.js';

const MEASURES = [
  'decide',
  'version',
  'parley',
  'fast-track',
  'review',
  'engine',
  'status',
  'list',
  'rounds',
  'councils',
  'postgres',
];

const names = process.argv.length > 2 ? process.argv.slice(2) : MEASURES;
const unknown = names.find((name) => !MEASURES.includes(name));
if (unknown !== undefined) {
  console.error(`There is no measure "${unknown}". Choose among: ${MEASURES.join(', ')}.`);
  process.exit(2);
}

const loadBefore = os.loadavg()[0];
const rows = [];
for (const name of names) {
  console.error(`Measuring ${name}…`);
  const { measure } = await import(`./measures/${name}.js`);
  rows.push(...(await measure()));
}

const cells = rows.map(({ what, most, least, unit = '×', value, detail }) => {
  const holds = most === undefined ? value >= least : value <= most;
  const target = most === undefined ? `≥ ${least}${unit}` : `≤ ${most}${unit}`;
  const result = `${value.toFixed(unit === '×' ? 2 : 0)}${unit}`;
  return [what, target, result, holds ? 'yes' : 'NO', detail];
});
const memory = Math.round(os.totalmem() / 2 ** 30);
console.log(`
${formatTable(['Measure', 'Target', 'Result', 'Holds', 'Medians'], cells)}

Every agent is scripted; no model is called.
${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${memory} GiB, ${os.type()}, Node ${process.versions.node}. \
Load average at the start: ${loadBefore.toFixed(1)}.`);
