import { checkSize, MOST_ATTEMPTS, need, readInputs, recordOf } from '../../authoring.js';
import type { AgentRecord, Host, Parent, RunPlace } from '../../authoring.js';
import { scrubSecrets, secretsIn, sha256 } from '../../text.js';
import { earlierPanel } from './follow-up.js';
import { invalid, settingsOf, type PanelOptions } from './options.js';
import type { StoredPanel } from './record.js';
import type { PanelOutcome } from './result.js';

/** Who would be asked, and what that will cost in calls. */
export interface PanelPlan {
  agents: AgentRecord[];
  comparer: string | null;
  minAnswers: number;
  /** If every reply is valid. */
  fewestCalls: number;
  /** If every turn uses up its repairs and retries, within `maxCalls`. */
  mostCalls: number;
  warnings: string[];
}

export async function prepare(
  options: PanelOptions,
  host: Host,
  place: RunPlace,
  parent?: Parent<PanelOutcome, StoredPanel>,
) {
  const { agents, comparer, minAnswers, ...settings } = settingsOf(options);
  checkSize('The question', settings.question);
  const question = scrubSecrets(settings.question, secretsIn(options.env ?? host.env ?? {}));
  const { context, output, replaces, warnings } = await readInputs(options, place);
  if (replaces) warnings.push(`${output ?? ''} exists, and the new result will replace it.`);

  const { research = false } = options;
  if (research) await checkProject(options, host);
  for (const { id, launcher } of research ? agents : []) {
    if (launcher.delivery === 'reply')
      warnings.push(`${id} has no file tools, so it answers without reading the project.`);
  }

  const earlier = parent && JSON.stringify(await earlierPanel(parent));
  const input: StoredPanel = {
    question: sha256(question),
    agents: agents.map(({ id }) => id),
    comparer: comparer?.id ?? null,
    minAnswers,
    research,
    context: context.map(({ name, text }) => ({ name, text: sha256(text) })),
    earlier: earlier === undefined ? null : sha256(earlier),
  };
  const fewestCalls = agents.length + (comparer ? 1 : 0);
  const forecast: PanelPlan = {
    agents: agents.map(recordOf),
    comparer: input.comparer,
    minAnswers,
    fewestCalls,
    mostCalls: Math.min(fewestCalls * MOST_ATTEMPTS, options.budget?.maxCalls ?? Infinity),
    warnings,
  };
  return {
    input,
    // `earlier` is left out so that the run can resume after its parent is deleted. The run is tied
    // to its parent anyway.
    identity: { ...input, earlier: null },
    agents: [...new Set(comparer ? [...agents, comparer] : agents)],
    texts: [question, ...context.map(({ text }) => text), ...(earlier ? [earlier] : [])],
    usesProject: research,
    output,
    warnings,
    forecast,
  };
}

/** Refuses a folder that is not a project, such as a home folder, so that it is never copied. */
async function checkProject(options: PanelOptions, host: Host): Promise<void> {
  const { cwd } = options;
  if (cwd !== undefined && (await need(host, 'projects', '`research`').describe(options))) return;
  throw invalid(
    'There is no project to research.',
    'Run it in a project, or name the files that matter as context.',
  );
}
