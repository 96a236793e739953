import { frame, FRAMING_RULE, paragraphs } from '../../../documents/framing.js';
import { schemaOf } from '../../../documents/schema.js';
import { scrubSecrets } from '../../../documents/secrets.js';
import type { TurnTask } from '../../../engine/task.js';
import { accepted, type TurnSpec } from '../../../engine/turn-definition.js';
import type { CouncilScope } from '../record.js';
import compiled from './brief.generated.js';
import { TURN_TIMEOUT_MS } from './prompt-parts.js';

const TASK = `# Your task

Read the files in your working directory that bear on the topic, and write down what the seats need and the \
brief lacks: how the thing works today, with paths and short excerpts; the constraints; decisions already taken; \
and what you looked for and did not find.

Give facts only. A recommendation here would steer every seat the same way. Do not repeat the brief, copy no \
secret, change no file, and stay under 800 words. If nothing in the project bears on the topic, say so in one line.`;

/** The facilitator reads the project once, so that no seat has to. */
export async function briefTurn(
  _task: TurnTask,
  { context, texts, ports }: CouncilScope,
): Promise<TurnSpec<{ findings: string }, { brief: string }>> {
  const [topic, brief] = await Promise.all([texts.get(context.topic), texts.get(context.brief)]);
  return {
    prompt: paragraphs(
      'You prepare the brief for a council whose seats cannot open any file. They will know of this project only what the brief says.',
      FRAMING_RULE,
      `# Topic\n\n${frame('topic', topic)}`,
      `# The brief so far\n\n${frame('brief', brief)}`,
      TASK,
    ),
    data: { topic, brief },
    access: 'read',
    view: { source: { type: 'project' } },
    schema: schemaOf<{ brief: string }>(compiled),
    example: '{"brief": "your findings, in markdown"}',
    timeoutMs: TURN_TIMEOUT_MS,
    // A replay cannot compute the same hash: it does not know the secrets that the run scrubbed.
    matches: () => true,
    async accept({ json }) {
      const findings = scrubSecrets(json.brief.trim(), ports.secrets);
      return accepted({ findings: await texts.put(findings) });
    },
  };
}
