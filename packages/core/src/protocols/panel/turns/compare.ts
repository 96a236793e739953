import { accepted, frame, FRAMING_RULE, rejected, schemaOf } from '../../../authoring.js';
import type { TurnSpec } from '../../../authoring.js';
import type { TurnTask } from '../../../engine/task.js';
import { hasWords, normalizeText, oneLine, paragraphs, scrubSecrets } from '../../../text.js';
import { readAnswers, type Comparison, type PanelScope } from '../record.js';
import compiled from './compare.generated.js';
import { material, TURN_TIMEOUT_MS } from './material.js';

const OPENING = `Several agents have answered one question, apart. You sort their claims, so that the person who \
asked can see where the answers differ. You do not answer the question, and you do not judge who is right.`;

const TASK = `# Your turn

- "groups": one for each point that several claims make, or that one makes and another denies, the most important first. \
"text" states the point in one sentence that every claim in "from" supports. "against" lists the claims that cannot be true \
with it, or that advise otherwise. A claim on the same subject is not yet the same point, and silence is no denial. Put a \
claim in "from" of one group only, and give a dispute one group, not one for each side. Leave out a claim that stands alone: \
it is shown as it is.
- "summary": up to three short sentences, in the language of the question. Say first where the claims part, or that they do \
not, and then what they come to. Use no id in it.

You cannot know who made a claim or how many were asked, so never count, and never write "all", "most" or "one" of them. Code does that.`;

const KEYS = ['text', 'from', 'against'];

interface CompareReply {
  summary: string;
  groups: { text: string; from: string[]; against?: string[] | null }[];
}

/** The comparer is told no name, and no answer. */
export async function compareTurn(
  _task: TurnTask,
  scope: PanelScope,
): Promise<TurnSpec<{ said: string }, CompareReply>> {
  const { question, asking } = await material(scope);
  const { claims, names } = await readAnswers(scope);
  const points = claims
    .map(({ id, text }) => ({ id, text: names.hide(scrubSecrets(text, scope.ports.secrets)) }))
    .sort((a, b) => Number(a.id.slice(1)) - Number(b.id.slice(1)));
  const listing = points.map((point) => JSON.stringify(point)).join('\n');

  return {
    prompt: paragraphs(
      OPENING,
      FRAMING_RULE,
      asking,
      `# The claims\n\nTheir order means nothing.\n${frame('claims', listing)}`,
      TASK,
    ),
    data: { question, points },
    schema: schemaOf<CompareReply>(compiled),
    example: '{"summary": "...", "groups": [{"text": "...", "from": ["c1"], "against": ["c2"]}]}',
    timeoutMs: TURN_TIMEOUT_MS,
    async accept({ json, sentBack }) {
      const groups = json.groups.map(({ text, from, against }) => ({
        text: cleaned(oneLine(text)),
        from: from.flatMap(idsIn),
        against: (against ?? []).flatMap(idsIn),
      }));
      const doubts = doubtsOf(json, groups, new Set(points.map(({ id }) => id)));
      // No slip can lose a claim, so none is worth more than one repair.
      if (doubts.length > 0 && sentBack.length === 0) return rejected(...doubts);
      const comparison: Comparison = { summary: cleaned(json.summary), groups };
      return accepted(
        { said: await scope.texts.put(JSON.stringify(comparison)) },
        doubts.map((doubt) => `Part of the comparison was ignored. ${doubt}`),
      );
    },
  };
}

function cleaned(text: string): string {
  return hasWords(text) ? scrubSecrets(normalizeText(text).trim()) : '';
}

/** Models also write `C1`, `[c1]` and `c1, c2`. */
function idsIn(written: string): string[] {
  return written.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Either slip may hide a disagreement. */
function doubtsOf(reply: CompareReply, groups: Comparison['groups'], known: Set<string>): string[] {
  const unknown = groups
    .flatMap(({ from, against }) => [...from, ...against])
    .filter((id) => !known.has(id));
  const unread = reply.groups
    .flatMap((group) => Object.entries(group))
    .filter(([key, held]) => !KEYS.includes(key) && Array.isArray(held) && held.length > 0)
    .map(([key]) => key);
  const listed = (some: string[]) => JSON.stringify([...new Set(some)].slice(0, 10));
  return [
    unknown.length > 0 && `No claim has these ids: ${listed(unknown)}.`,
    unread.length > 0 && `Only "from" and "against" are read, and not ${listed(unread)}.`,
  ].filter((doubt) => doubt !== false);
}
