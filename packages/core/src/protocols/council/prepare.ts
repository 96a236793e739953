import { paragraphs } from '../../documents/framing.js';
import { sha256 } from '../../documents/hash.js';
import { codeBlock } from '../../documents/markdown.js';
import { byteLength } from '../../documents/text.js';
import type { Agent } from '../../engine/launcher.js';
import { MOST_ATTEMPTS } from '../../engine/take-turn.js';
import { need, type Host, type RunPlace } from '../../runtime/host.js';
import { checkSize, contextScrubber, readInputs } from '../../runtime/inputs.js';
import type { CouncilInput } from './context.js';
import { settingsOf, type CouncilOptions } from './options.js';

/** Which agent would hold each seat, and how many calls the council would make. */
export interface CouncilPlan extends Omit<CouncilInput, 'topic' | 'brief'> {
  /** The model of each seat, by its id, and of the facilitator. `null` where the agent chooses. */
  models: { seats: Record<string, string | null>; facilitator: string | null };
  callsPerRound: number;
  /** If all seats agree at the first vote: two rounds, of which the second needs no merge. */
  fewestCalls: number;
  /** Up to the pause at `maxRounds`, if every reply is valid. `null` without that cap. */
  mostTurns: number | null;
  /** As `mostTurns`, but if every turn uses up its repairs and retries. At most `maxCalls`. */
  mostCalls: number | null;
  /** The size of the topic and the brief, which are part of every prompt to a seat. */
  sharedBytes: number;
  warnings: string[];
}

/** Gathers all that the seats will know. Whatever is left out or shortened gets a warning. */
export async function prepare(options: CouncilOptions, host: Host, place: RunPlace) {
  const { topic, facilitator, agents, warnings, ...rules } = settingsOf(options);
  const { cwd, background = '' } = options;
  checkSize('The background', background);
  const { context, output, replaces, ...read } = await readInputs(options, place);
  const project =
    cwd === undefined ? undefined : await need(host, 'projects', '`cwd`').describe(options);

  const sections = context.map(({ name, text }) => paragraphs(`## ${name}`, codeBlock(text)));
  const given = paragraphs(...sections, contextScrubber(options)(background).trim());
  const brief = paragraphs(project?.text, given.trim());
  // A resumed meeting keeps its stored brief, so warnings about this one would not apply.
  if (!(await place.journal.readManifest()))
    warnings.push(...(project?.warnings ?? []), ...read.warnings);
  if (replaces) warnings.push(`${output ?? ''} exists, and the new minutes will replace it.`);

  const fixed = { ...rules, topic: sha256(topic), facilitator: facilitator.id };
  const canResearch = project !== undefined && facilitator.launcher.delivery === 'workspace';
  const input: CouncilInput = {
    ...fixed,
    brief: sha256(brief),
    research: canResearch && options.research !== false,
  };
  return {
    input,
    // Leaves out the project's part of the brief, which changes with every commit.
    identity: { ...fixed, given: sha256(given) },
    texts: [topic, brief],
    usesProject: project !== undefined,
    ...{ agents, output, warnings },
    forecast: {
      ...forecast(input, options),
      models: modelsOf(input, agents),
      sharedBytes: byteLength(topic + brief),
    },
  };
}

/** A seat's turns prefer the fast model, and the facilitator's do not. */
function modelsOf({ seats, facilitator }: CouncilInput, agents: readonly Agent[]) {
  const launcherOf = (name: string) => agents.find(({ id }) => id === name)?.launcher;
  const seated = seats.map(({ id, agent }) => {
    const launcher = launcherOf(agent);
    return [id, launcher?.fastModel ?? launcher?.model ?? null] as const;
  });
  return { seats: Object.fromEntries(seated), facilitator: launcherOf(facilitator)?.model ?? null };
}

function forecast(input: CouncilInput, { budget }: CouncilOptions) {
  const { seats, facilitator, research, stallRounds, maxRounds } = input;
  const researchCalls = research ? 1 : 0;
  const callsPerRound = seats.length + 1;
  const turns = researchCalls + callsPerRound * (maxRounds ?? Infinity);
  const finite = (count: number) => (Number.isFinite(count) ? count : null);
  return {
    ...{ seats, facilitator, research, stallRounds, maxRounds, callsPerRound },
    fewestCalls: researchCalls + callsPerRound + seats.length,
    mostTurns: finite(turns),
    mostCalls: finite(Math.min(turns * MOST_ATTEMPTS, budget?.maxCalls ?? Infinity)),
  };
}
