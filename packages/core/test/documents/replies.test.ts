import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readJsonReply } from '../../src/documents/json-reply.js';
import { withoutReasoning } from '../../src/documents/reasoning.js';
import { accepted, rejected } from '../../src/engine/turn-definition.js';

const SEEDED = { seed: 2026, numRuns: 1000 };
const DRAFT = '{"verdict":"CONVERGED"}';
const ANSWER = '{"verdict":"REVISE"}';

const schema = {
  json: { properties: { verdict: { enum: ['CONVERGED', 'REVISE'] }, concerns: {} } },
  check(value: unknown) {
    const { verdict } = (value ?? {}) as { verdict?: unknown };
    return verdict === 'CONVERGED' || verdict === 'REVISE' ? accepted(verdict) : rejected('Unfit.');
  },
};
const anything = { json: {}, check: (value: unknown) => accepted(value) };

function verdictOf(text: string): string | undefined {
  const read = readJsonReply(text, schema);
  return read.ok ? read.value : undefined;
}

const BLOCKS = [
  ['<think>', '</think>'],
  ['\uFEFF\n <THINKING>', '</Thinking >'],
  ['<reasoning effort="high">', '</reasoning>'],
  ['<seed:think>', '</seed:think>'],
  ['<think>First.</think>\n<thinking>', '</thinking>'],
  ['<thought_process>', '</thought_process>'],
  ['<inner_monologue>', '</inner_monologue>'],
  ['<|think|>', '<|/think|>'],
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
  ['<|START_THINKING|>', '<|END_THINKING|><|START_RESPONSE|>'],
  ['<|channel>thought\n', '<channel|>'],
  ['<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>'],
] as const;
const UNOPENED = [
  ['', '</think>'],
  ['analysis', 'assistantfinal'],
  ['Here are my reasoning steps:\n', '[BEGIN FINAL RESPONSE]\n'],
  ['Thinking...\n', '\n...done thinking.\n\n'],
] as const;

describe('reasoning', () => {
  test.each([...BLOCKS, ...UNOPENED])('in %j and %j is never the answer', (open, close) => {
    const block = `${open}Perhaps ${DRAFT}\n${close}`;
    expect(verdictOf(block + ANSWER)).toBe('REVISE');
    expect(withoutReasoning(`${block}\n\n# Title\n`)).toMatchObject({ value: '# Title\n' });
    for (const rest of ['', 'I cannot agree.', '\n{"verdict":"REV']) {
      expect(verdictOf(block + rest)).toBeUndefined();
    }
  });

  test.each([
    `<think>${DRAFT}`,
    `Thinking...\nOkay, I could answer\n${DRAFT}`,
    `<think>I end with \`</think>\`. ${DRAFT}`,
    `<think>\n\`\`\`\n</think>\n\`\`\`\n${DRAFT}`,
    `<think><reasoning>Hm.</reasoning>${DRAFT}`,
    `Sure. <think>${DRAFT}</think> No.`,
    `Sure.\n<think>${DRAFT}`,
    `${DRAFT}\n</think>`,
    `<analysis>${DRAFT}</analysis>I disagree.`,
    `<details><summary>Thinking</summary>${DRAFT}</details>\nNo.`,
    `The peer wrote:\n> ${DRAFT}\n\nI disagree.`,
    `\`\`\`thinking\n${DRAFT}\n\`\`\`\nNo.`,
    `\`\`\`json\n${DRAFT}\n</think>\`\`\`\nNo.\n\`\`\``,
    `${DRAFT}\n> As they say.</think>\nNo.`,
    `<think>Hm.</think>${ANSWER}<think>Or else.</think>${DRAFT}`,
  ])('leaves no answer in %j', (text) => {
    expect(verdictOf(text)).toBeUndefined();
  });

  test("is not in a script's lines of progress", () => {
    expect(verdictOf(`Thinking...\r\nReading the draft...\n\n${ANSWER}`)).toBe('REVISE');
  });

  test.each([
    '`<think>` opens it, and `</think>`\nends it.',
    '"<think>" opens it, and \'</think>\'\nends it.',
    '> <think>\n> Hm.\n> </think>\nThat is its log.',
    '```xml\n<think>\nHm.\n</think>\n```\nThat is its log.',
    'The parser drops <think>a block</think> in silence.',
    '{"verdict":"REVISE","why":"<think>\\"a\\"</think>"}',
    '{"verdict":"REVISE","why":"It prints\n</think>\nalone."}',
  ])('is not in %j', (text) => {
    expect(withoutReasoning(text)).toMatchObject({ value: text });
    expect(withoutReasoning(`<think>Hm.</think>\n${text}`)).toMatchObject({ value: text });
  });

  const PIECES = [
    ...[DRAFT, DRAFT, ANSWER, '{"verdict":', '{', '}', '[', '"', "'", '`', '\\', ' ', '\n', 'So'],
    ...['\n```json\n', '\n```\n', '\n~~~\n', '\n> ', '\nStatus: ACCEPT\n', '<think>', '[THINK]'],
    ...['`</think>`', ' "</think>" ', '<b>', '</b>'],
  ];
  const soup = (pieces: string[]) =>
    fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(' '));
  const endings = fc.constantFrom(ANSWER, `\`\`\`json\n${ANSWER}\n\`\`\``, 'No.', '{"verdict":"R');

  test('changes no verdict, whatever it holds', () => {
    const blocks = fc.constantFrom(...BLOCKS);
    const property = fc.property(blocks, soup(PIECES), endings, ([open, close], content, end) => {
      expect(verdictOf(`${open} ${content}\n${close}\n${end}`)).toBe(verdictOf(end));
    });
    fc.assert(property, SEEDED);
  });

  test('that holds closing tags of its own can at worst send the reply back', () => {
    const content = soup([...PIECES, '</think>', '\n</think>\n', '</reasoning>', '[/THINK]']);
    const opening = fc.constantFrom('<think>', '');
    const closing = fc.constantFrom('\n</think>\n', '</think>\n', '\n> So.</think>', ' </think>');
    const property = fc.property(
      opening,
      content,
      closing,
      endings,
      (open, thoughts, close, end) => {
        const verdict = verdictOf(`${open} ${thoughts}${close}${end}`);
        expect([verdictOf(end), undefined]).toContain(verdict);
      },
    );
    fc.assert(property, SEEDED);
  });
});

describe('JSON', () => {
  test('is read as JSON.parse reads it', () => {
    const property = fc.property(fc.json({ stringUnit: 'binary' }), (text) => {
      expect(readJsonReply(text, anything)).toEqual(accepted(JSON.parse(text)));
    });
    fc.assert(property, { ...SEEDED, numRuns: 200 });
  });

  test.each([
    '{"vote": "disagree", "vote": "agree"}',
    '{"a": {"b": 1}, "a"\n: "say \\": b"}',
    '[{"v": 1, "\\u0076": 2}]',
  ])('is refused where a key has two values: %s', (text) => {
    expect(readJsonReply(text, anything)).toMatchObject({ ok: false });
  });

  test('keeps a raw line break, and the commas in a string', () => {
    expect(readJsonReply('{"a": "one,}\n\ttwo", "b": [1,],}', anything)).toMatchObject({
      value: { a: 'one,}\n\ttwo', b: [1] },
    });
  });

  test.each([
    `${ANSWER}\nAgain: ${ANSWER}`,
    `<answer>${ANSWER}</answer>\nMy verdict: REVISE. It mishandles \`</think>\` too.`,
    '{"verdict":"REVISE","verdict":"REVISE"}',
    `With { retries: 3 } or {"port": …} it fails.\n${ANSWER}`,
    `${JSON.stringify(schema.json)}\n${ANSWER}`,
  ])('has one meaning in %j', (text) => {
    expect(verdictOf(text)).toBe('REVISE');
  });

  test.each([
    '{"verdict":"REVISE","verdict":"CONVERGED"}',
    '{"verdict":"REVISE","\\u0076erdict":"CONVERGED"}',
    '{"verdict":"CONVERGED","a":[{"b":1,"b":2}]}',
    '{"verdict":"CONVERGED" /* if the cache goes */}',
    `${DRAFT}\n${ANSWER}`,
    `${DRAFT}\n\nActually, **Verdict: REVISE**`,
    `For example ${DRAFT}. Mine: {"verdict":"REVISE" "concerns":[]}`,
    `For example ${DRAFT}. Mine: {"verdict":"REV`,
    `For example ${DRAFT}. Mine: {"verd`,
    `For example ${DRAFT}. Mine: {'verdict': 'REVISE'}`,
    `For example ${DRAFT}. Mine: {verdict: "REVISE"}`,
    `For example ${DRAFT}. Mine: {"verdict":"NO"}`,
    `${DRAFT}, "concerns": ["It loses data."]}`,
    `{"theirs": ${DRAFT}, "mine": no}`,
    `{"theirs": ${DRAFT}`,
    `{theirs: ${DRAFT}}`,
    `[${DRAFT}, `,
  ])('is no answer in %j', (text) => {
    expect(verdictOf(text)).toBeUndefined();
  });

  test('that is broken goes back with its position and its place', () => {
    expect(readJsonReply('Here:\n{\n  "verdict": "REVISE"\n  "concerns": []\n}', schema)).toEqual({
      ok: false,
      problems: [expect.stringMatching(/line 4, column 3, near .*"REVISE" "concerns"/)],
    });
  });
});
