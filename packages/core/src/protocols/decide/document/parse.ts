import { schemaOf } from '../../../documents/schema.js';
import { isObject } from '../../../engine/json.js';
import { accepted, rejected, type Checked } from '../../../engine/turn-definition.js';
import type { DecisionRecord, Entry } from '../record.js';
import { settingsOf } from '../settings.js';
import { readSynthesis, readVerdict } from '../turns/replies.js';
import { blocksIn, type Block } from './blocks.js';
import resolutionSchema from './resolution.generated.js';
import type { Resolution } from './summary-blocks.js';

const SUMMARIES = ['consensus-resolution', 'consensus-section-status'];

/** Keys that only Plenum writes into a block. A document with any of them is Plenum's to verify. */
const OWN_KEYS = ['options_hash', 'chosen_by', 'endorsed_by', 'reviewed_hash', 'agent', 'round'];

/** Whether a document has the form that the upstream `consensus` tools write. */
export function isUpstreamDecision(document: string): boolean {
  const blocks = blocksIn(document);
  return (
    blocks.some(({ label }) => label === 'consensus-resolution') &&
    !blocks.some(({ value }) => isObject(value) && OWN_KEYS.some((key) => key in value))
  );
}

/** Reads back the record that a document was made from, and none of its conclusions. */
export function parseDecision(document: string): Checked<DecisionRecord> {
  const blocks = blocksIn(document);
  const resolutions = blocks.filter(({ label }) => label === 'consensus-resolution');
  if (resolutions.length !== 1) {
    return rejected(`There must be one consensus-resolution block, not ${resolutions.length}.`);
  }
  const written = resolutions[0]?.value;
  const read = schemaOf<Resolution>(resolutionSchema).check(written);
  if (!read.ok) return rejected(...read.problems.map((why) => `The resolution block: ${why}`));

  const entries: Entry[] = [];
  for (const block of blocks.filter(({ label }) => !SUMMARIES.includes(label))) {
    const entry = entryOf(block, read.value.choices);
    if (!entry) return rejected(`Log entry ${entries.length + 1} is not a valid ${block.label}.`);
    entries.push(entry);
  }
  const resolution = read.value;
  return accepted({
    settings: settingsOf({
      options: bare(resolution.options_hash),
      context: resolution.context.map(({ name, hash }) => ({ name, text: bare(hash) })),
      peers: resolution.peers,
      synthesizer: resolution.synthesizer ?? undefined,
      iteration: resolution.iteration,
      coldStart: resolution.cold_start,
      agency: resolution.agency,
      maxRounds: resolution.max_rounds,
      research: resolution.research,
      choices: resolution.choices?.map((id) => ({ id })),
    }),
    entries,
    optionsPath: resolution.options_path,
    runDir: resolution.run_dir,
    agents: resolution.agents,
    startedAt: resolution.started_at,
    endedAt: resolution.ended_at,
    usage: resolution.usage,
  });
}

function entryOf({ label, value }: Block, ids?: readonly string[]): Entry | undefined {
  if (!isObject(value) || typeof value.round !== 'number') return undefined;
  const text = (key: string) => (typeof value[key] === 'string' ? value[key] : undefined);
  if (label === 'consensus-intervention') {
    const choice = text('choice') ?? '';
    return { kind: 'intervention', choice, text: text('text'), by: text('by') };
  }
  const agent = text('agent') ?? text('synthesizer') ?? '';
  const turn = { agent, round: value.round, model: text('model') };
  const choice = ids && (ids.find((id) => id === value.choice) ?? null);
  if (label === 'consensus-verdict') {
    const reply = readVerdict(JSON.stringify(value), choice);
    return reply.ok ? { kind: 'draft', ...turn, reply: reply.value } : undefined;
  }
  if (label !== 'consensus-synthesis') return undefined;
  const reply = readSynthesis(JSON.stringify(value), choice);
  return reply.ok ? { kind: 'synthesis', ...turn, reply: reply.value } : undefined;
}

const bare = (hash: string | null): string => hash?.replace(/^sha256:/, '') ?? '';
