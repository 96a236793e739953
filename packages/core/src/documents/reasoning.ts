import { accepted, rejected, type Checked } from '../engine/turn-definition.js';

// Reasoning models think aloud before they answer, and many servers leave that in the reply.

const WORD = 'think(?:ing)?|thoughts?|reasoning|scratch_?pad|reflection|monologue';
const NAME = `(?:[a-z]{1,12}[:_-]){0,2}(?:${WORD})(?:[_-][a-z]{1,12})?`;
const ATTRIBUTES = String.raw`(?:\s[^<>]{0,200})?(?<!/)`;
const HARMONY = String.raw`(?:<\|start\|>assistant)?<\|channel\|>`;

/** How each family of models opens and closes its reasoning. */
const FORMS: readonly { opens?: string; closes: string }[] = [
  { opens: `<${NAME}${ATTRIBUTES}>`, closes: String.raw`</${NAME}\s{0,8}>` },
  { opens: String.raw`<\|think(?:ing)?\|>`, closes: String.raw`<\|/think(?:ing)?\|>` },
  // Mistral, Kimi, Cohere, OpenThinker and Gemma.
  { opens: String.raw`\[THINK\](?!\()`, closes: String.raw`\[/THINK\]` },
  { opens: '◁think▷', closes: '◁/think▷' },
  { opens: String.raw`<\|START_THINKING\|>`, closes: String.raw`<\|END_THINKING\|>` },
  { opens: String.raw`<\|begin_of_thought\|>`, closes: String.raw`<\|end_of_thought\|>` },
  { opens: String.raw`<\|channel>thought`, closes: String.raw`<channel\|>` },
  // The channels of gpt-oss, with their special tokens and without.
  {
    opens: `${HARMONY}(?:analysis|commentary)`,
    closes: String.raw`${HARMONY}final[^\n{]{0,40}?<\|message\|>`,
  },
  { closes: String.raw`(?<![a-z])assistantfinal` },
  // Apriel.
  { closes: String.raw`^\[BEGIN FINAL RESPONSE\]` },
  // What `ollama run` prints.
  { closes: String.raw`^\.\.\.done thinking\.$` },
];

const OPENS = FORMS.flatMap(({ opens }) => opens ?? []).join('|');
const TAG = new RegExp(`(${OPENS})|${FORMS.map(({ closes }) => closes).join('|')}`, 'gim');
const CLOSING_TAG = new RegExp(FORMS.map(({ closes }) => closes).join('|'), 'im');
const OPENING_TAG = new RegExp(`^(?:${OPENS})`, 'i');
const DRAFT_FENCE = new RegExp(`^\`{3}(?:${WORD})`, 'i');
const ANSWER_ELEMENT = /answer|json|response|reply|output|result|final/i;
const ANSWER_TOKENS =
  /^<\|(?:START_RESPONSE|begin_of_solution)\|>\s*|<\|(?:END_RESPONSE|end_of_solution|return|end)\|>\s*$/g;

/** A tag with quotation marks of its own is text, whatever stray marks stand before it. */
const QUOTED_TAG = /(?<![^\s(])["'‘“`][<[◁][^\s"'`]{1,60}[>\]▷]["'’”`](?!`)/g;

/** A JSON string, which may run over lines; a quotation; a code span; a line of a block quote. */
const QUOTED = new RegExp(
  [
    String.raw`(?<=[:[,]\s{0,16})"[^"\\]*(?:\\[^][^"\\]*)*"(?=\s{0,16}[,}\]])`,
    String.raw`(?<![\w\\])"[^"\\\n]*(?:\\.[^"\\\n]*)*"(?!\w)`,
    String.raw`(?<![\w\x60])(\x60{1,3})[^\x60\n]+\1(?![\w\x60])`,
    '^ {0,3}>.*',
  ].join('|'),
  'gm',
);

interface Tag {
  text: string;
  opens: boolean;
  start: number;
  end: number;
}

/**
 * Strips the reasoning at the start of a reply. A tag that is quoted, fenced, in code or in a JSON
 * string is ordinary text. If it is unclear where the reasoning ends, the reply is rejected.
 */
export function withoutReasoning(reply: string): Checked<string> {
  const tags = bareTags(reply);
  let start = 0;
  let open: Tag | undefined;
  let mention: Tag | undefined;
  for (const tag of tags) {
    if (open) {
      if (!tag.opens && nameOf(tag) === nameOf(open)) [open, start] = [undefined, tag.end];
    } else if (tag.opens) {
      if (!mention && reply.slice(start, tag.start).trim() === '') open = tag;
      else if (startsLine(reply, tag)) return doubtful(tag);
      else mention = tag;
    } else if (mention) {
      // A sentence may speak of a pair of tags.
      if (endsReasoning(reply, tag)) return doubtful(tag);
    } else if (endsReasoning(reply, tag)) {
      // The chat template opened this block, or the reasoning itself held a closing tag.
      start = tag.end;
    } else if (tag === tags.at(-1)) return doubtful(tag);
  }
  const unclosed = open?.text ?? (start === 0 && thinksAloud(reply) && OLLAMA_OPENS);
  if (unclosed) return rejected(`The reply opens with ${unclosed} and never closes it. ${ADVICE}`);
  if (start === 0) return accepted(reply);
  const answer = reply.slice(start).trimStart().replace(ANSWER_TOKENS, '');
  if (answer.trim() !== '') return accepted(answer);
  return rejected(`The reply holds reasoning and no answer. ${ADVICE}`);
}

/** Like `withoutReasoning`, for a JSON reply. It also rejects any unquoted tag that remains. */
export function withoutAnyReasoning(reply: string): Checked<string> {
  const answer = withoutReasoning(reply);
  if (!answer.ok) return answer;
  const [tag] = bareTags(answer.value);
  return tag ? doubtful(tag) : answer;
}

/**
 * Whether the JSON between `before` and `after` may be a draft or a quotation, and not the answer.
 * The signs are a closing reasoning tag after it, or more text after the quote or element that
 * holds it.
 */
export function mayBeDraft(before: string, after: string): boolean {
  if (CLOSING_TAG.test(after.replace(QUOTED_TAG, blank))) return true;
  const line = before.slice(before.lastIndexOf('\n') + 1);
  if (/^ {0,3}>/.test(line) && /^[^>\s]/m.test(after.replace(/^.*/, ''))) return true;
  if (DRAFT_FENCE.test(before.slice(Math.max(0, before.lastIndexOf('```'))))) return true;
  const [tag, name = ''] = /(?:<|&lt;)\/([\w:-]{1,40})(?:>|&gt;)\s{0,80}[^\s<`]/.exec(after) ?? [];
  return tag !== undefined && !ANSWER_ELEMENT.test(name) && before.includes(name);
}

export function opensWithReasoning(text: string): boolean {
  return OPENING_TAG.test(text.trimStart());
}

/**
 * Whether a reply opens with Ollama's "Thinking..." and then prose. A script's progress line has no
 * prose after it.
 */
function thinksAloud(reply: string): boolean {
  if (!reply.includes(OLLAMA_OPENS)) return false;
  const lines = reply.split('\n').flatMap((line) => line.trim() || []);
  const next = lines.find((line) => !line.endsWith('...')) ?? '';
  return lines[0] === OLLAMA_OPENS && /^\p{L}/u.test(next);
}

const OLLAMA_OPENS = 'Thinking...';
const ADVICE = 'Reasoning is never read: give your whole answer after it.';

function doubtful({ text }: Tag): Checked<never> {
  return rejected(
    `It is unclear what ${text} marks as reasoning. Put all reasoning before your answer, and backticks around a tag that you speak of.`,
  );
}

/** The word that an opening tag and its closing tag share. */
function nameOf({ text }: Tag): string | undefined {
  return new RegExp(`${WORD}|channel`).exec(text.toLowerCase())?.[0];
}

function startsLine(reply: string, { start }: Tag): boolean {
  return /\n {0,3}$/.test(reply.slice(Math.max(0, start - 4), start));
}

/** Whether a closing tag stands between two texts, and not within a sentence. */
function endsReasoning(reply: string, tag: Tag): boolean {
  const next = reply.slice(tag.end, tag.end + 16);
  return startsLine(reply, tag) || tag.text.includes('|') || /^ *(?:[\r\n{[#<`]|---|$)/.test(next);
}

function bareTags(text: string): Tag[] {
  if (text.search(TAG) === -1) return [];
  const bare = withoutFences(text).replace(QUOTED_TAG, blank).replace(QUOTED, blank);
  return [...bare.matchAll(TAG)].map(({ 0: tag, 1: opening, index }) => ({
    text: text.slice(index, index + tag.length),
    opens: opening !== undefined,
    start: index,
    end: index + tag.length,
  }));
}

/** Reasoning often leaves a fence open, so only fences that plainly pair up hide a tag. */
function withoutFences(text: string): string {
  const lines = text.split('\n');
  let open: { marks: string; line: number } | undefined;
  for (const [line, content] of lines.entries()) {
    const [fence, marks] = /^\s*(`{3,}|~{3,})/.exec(content) ?? [];
    if (!fence || !marks || (open && !marks.startsWith(open.marks))) continue;
    const info = content.slice(fence.length).trim();
    if (open && info === '') {
      for (let inner = open.line + 1; inner < line; inner++) lines[inner] = blank(lines[inner]);
      open = undefined;
    } else if (!info.includes('`')) open = { marks, line };
  }
  return open ? text : lines.join('\n');
}

const blank = (text = ''): string => ' '.repeat(text.length);
