import { accepted, frame, FRAMING_RULE, isObject, rejected } from '../../../authoring.js';
import type { TurnSpec } from '../../../authoring.js';
import type { TurnTask } from '../../../engine/task.js';
import { hasWords, normalizeText, oneLine, paragraphs, scrubSecrets } from '../../../text.js';
import { readAnswers, type Comparison, type PanelScope } from '../record.js';
import compiled from './compare.generated.js';
import { forgiving, listOf } from './forgiving.js';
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

const KEYS = ['summary', 'groups', 'text', 'from', 'against'];

type CompareReply = Pick<Comparison, 'summary' | 'groups'>;

/** One agent groups the claims. It sees neither their authors nor the full answers. */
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
      `# The claims\n\nTheir order means nothing. A mark such as [name 1] stands for a withheld name: copy it as it is.\n${frame('claims', listing)}`,
      TASK,
    ),
    data: { question, points },
    schema: forgiving<CompareReply>(compiled, tidied),
    example: '{"summary": "...", "groups": [{"text": "...", "from": ["c1"], "against": ["c2"]}]}',
    timeoutMs: TURN_TIMEOUT_MS,
    async accept({ json, sentBack }) {
      const groups = json.groups.map(({ text, from, against }) => ({
        text: cleaned(oneLine(text)),
        from: from.flatMap(idsIn),
        against: against.flatMap(idsIn),
      }));
      const doubts = doubtsOf(json, groups, new Set(points.map(({ id }) => id)));
      // Ask for one repair at most: a claim that is cited wrongly is still shown, on its own.
      if (doubts.length > 0 && sentBack.length === 0) return rejected(...doubts);
      const comparison: Comparison = { summary: cleaned(json.summary), groups };
      if (doubts.length > 0) comparison.isPartial = true;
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

function tidied({ summary, groups, ...rest }: Record<string, unknown>) {
  const ids = (value: unknown) =>
    listOf(value).map((id) => (typeof id === 'number' ? `${id}` : id));
  const group = (it: unknown) =>
    isObject(it)
      ? { ...it, text: it.text ?? '', from: ids(it.from), against: ids(it.against) }
      : it;
  return {
    ...rest,
    summary: summary === null ? '' : summary,
    groups: groups === undefined ? undefined : listOf(groups).map(group),
  };
}

/** Models also write `C1`, `[c1]`, `1` and `c1, c2`. */
function idsIn(written: string): string[] {
  if (/^(?:none|null|n\/a)$/i.test(written.trim())) return [];
  const words = written.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/^\d+$/, 'c$&'));
}

/** Whether the value of an unknown key may be a list of claim ids. */
function mayCite(value: unknown): boolean {
  if (typeof value === 'string') return /^\W*c\d+(?:\W+c\d+)*\W*$/i.test(value);
  if (Array.isArray(value)) return value.length > 0;
  return isObject(value) && Object.values(value).some(mayCite);
}

/** The mistakes in a reply that could hide a disagreement. */
function doubtsOf(reply: CompareReply, groups: Comparison['groups'], known: Set<string>): string[] {
  const unknown = groups
    .flatMap(({ from, against }) => [...from, ...against])
    .filter((id) => !known.has(id));
  const unread = [reply, ...reply.groups]
    .flatMap((part) => Object.entries(part))
    .filter(([key, value]) => !KEYS.includes(key) && mayCite(value))
    .map(([key]) => key);
  const isOneSided = groups.some(
    ({ from, against }) => against.length > 1 && from.every((id) => against.includes(id)),
  );
  const listed = (some: string[]) => JSON.stringify([...new Set(some)].slice(0, 10));
  return [
    unknown.length > 0 && `No claim has these ids: ${listed(unknown)}.`,
    unread.length > 0 && `Only "from" and "against" are read, and not ${listed(unread)}.`,
    isOneSided && 'A dispute needs one side in "from", and only the other in "against".',
  ].filter((doubt) => doubt !== false);
}
