import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { design, MIB, stage, wholeIdea } from './support/stage.js';

// Every process here runs under the stage's cap on its heap.

const PAIR = { a: 'behaves', b: 'behaves' };
const agentsOf = (count: number, program: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [n === 0 ? 'a' : `p${n}`, program]));

describe.each([
  ['task', design('tidy', '-')],
  ['topic', ['council', '-', '--agents=a,b', '--no-research']],
  ['options document', ['decide', '--options=-', '--peers=a,b']],
])('the %s', (_, args) => {
  // Bytes count, not characters.
  const atLimit = `${'Thirty-two bytes, with one é.\n\n'.repeat(MIB / 32 - 1)}${'THE END'.padStart(32, '.')}`;

  test('of 1 MiB reaches the agents whole', async () => {
    const { plenum, read, home } = stage({ a: 'behaves', b: 'keeps-prompt' });
    expect(Buffer.byteLength(atLimit)).toBe(MIB);
    await plenum(0, args, { stdin: atLimit });
    expect(read(`${home}/prompt`).includes(atLimit)).toBe(true);
    await plenum(0, ['verify']);
  });

  test('of one byte more is refused before any call', async () => {
    const { plenum, calls, git } = stage(PAIR);
    const ran = await plenum(2, args, { stdin: `${atLimit}.` });
    expect([ran.last()?.code, calls(), git('status', '--porcelain')]).toEqual([
      'INPUT_TOO_LARGE',
      [],
      '',
    ]);
  });
});

describe.each([
  ['analysis', design('tidy')],
  ['consensus', design('tidy')],
  ['signoff', design('tidy')],
  ['implement', [...wholeIdea('tidy'), '--track=fast']],
  ['position', ['council', 'Queue?', '--agents=a,b', '--no-research']],
  ['draft', ['decide', '--options=app.js', '--peers=a,b']],
])('a reply to a turn of kind %s', (kind, args) => {
  test('may have 1 MiB', async () => {
    const { plenum } = stage({ a: `fills ${kind} ${MIB}`, b: 'behaves' });
    expect((await plenum(0, args)).events('turn_failed')).toEqual([]);
    await plenum(0, ['verify']);
  });

  test('goes back to its author with one byte more', async () => {
    const { plenum, calls } = stage({ a: `fills ${kind} ${MIB + 1}`, b: 'behaves' });
    await plenum(0, args);
    expect(calls({ attempt: 2 })[0]).toMatchObject({
      agent: 'a',
      kind,
      problems: [expect.stringContaining('larger than 1 MiB')],
    });
    expect(calls({ agent: 'b', attempt: 2 })).toEqual([]);
  });
});

test('an artifact in UTF-16 is held to the limit of its text, not of its file', async () => {
  const { plenum } = stage({ a: `fills analysis ${MIB} utf16le`, b: 'behaves' });
  expect((await plenum(0, design('tidy'))).events('turn_failed')).toEqual([]);
});

test('six agents may print 64 MiB each at once, which is never all held, and not a byte more', async () => {
  const cast = {
    ...agentsOf(5, `chatters stdout ${64 * MIB}`),
    q: `chatters stderr ${64 * MIB}`,
    out: `chatters stdout ${64 * MIB + 1}`,
    err: `chatters stderr ${64 * MIB + 1}`,
  };
  const { plenum, peakMib } = stage(cast);
  const ran = await plenum(3, [
    ...design('tidy'),
    '--track=deliberation',
    `--participants=${Object.keys(cast)}`,
  ]);
  expect(ran.events('turn_completed')).toHaveLength(6);
  expect(
    ran
      .events('turn_failed')
      .map(({ agent, code }) => `${agent} ${code}`)
      .sort(),
  ).toEqual(['err PROVIDER_OUTPUT_CAP_EXCEEDED', 'out PROVIDER_OUTPUT_CAP_EXCEEDED']);
  expect(peakMib()).toBeLessThan(4 * 64);
});

test('agents that flood an ACP session with one endless line fail at once, and it is never all held', async () => {
  const cast = agentsOf(4, 'floods');
  const { plenum, peakMib, read, write, home } = stage(cast);
  const config = `${home}/.parley/agents.toml`;
  write(config, read(config).replaceAll('headless_args', 'launch_mode = "acp"\nacp_args'));
  const ran = await plenum(3, ['decide', '--options=app.js', `--peers=${Object.keys(cast)}`]);
  const codes = ran.events('turn_failed').map(({ code }) => code);
  expect(codes).toEqual(Array(4).fill('PROVIDER_OUTPUT_CAP_EXCEEDED'));
  expect(peakMib()).toBeLessThan(4 * 64);
});

describe.each<[string, (ids: string[]) => string[]]>([
  ['participants', (ids) => [...design('tidy'), '--no-ping', `--participants=${ids}`]],
  ['seats', () => ['council', 'Queue?', '--agents=a', '--seats=seats.txt', '--no-research']],
  ['peers', (ids) => ['decide', '--options=app.js', `--peers=${ids}`]],
])('%s', (_, argsOf) => {
  async function runWith(count: number, code: number) {
    const cast = agentsOf(count, 'behaves');
    const project = stage(cast);
    const ids = Object.keys(cast);
    project.write('seats.txt', ids.map((id) => `Seat ${id}: its own view\n`).join(''));
    return { ...project, ran: await project.plenum(code, argsOf(ids)) };
  }

  test('may be 32', async () => {
    const { ran, calls, plenum } = await runWith(32, 0);
    expect(calls({ kind: calls()[0].kind }).length).toBeGreaterThanOrEqual(32);
    expect(ran.stderr).not.toContain('Warning');
    await plenum(0, ['verify']);
  });

  test('may not be 33', async () => {
    const { ran, calls } = await runWith(33, 2);
    expect([ran.last()?.message, calls()]).toEqual([expect.stringContaining('32'), []]);
  });
});

test('frontmatter may have 64 KiB; more, an alias or code earns a warning that names the file', async () => {
  const { plenum, write, root } = stage(PAIR);
  const padded = (bytes: number) => `---\n${'agent: a\npadding: '.padEnd(bytes - 1, 'x')}\n---\n`;
  const headers = {
    'at-limit': padded(64 * 1024),
    'past-limit': padded(64 * 1024 + 1),
    alias: '---\nagent: a\none: &one [x, x]\ntwo: [*one, *one]\n---\n',
    code: `---js\n{ agent: require('node:fs').writeFileSync('ran', '') }\n---\n`,
  };
  for (const [slug, header] of Object.entries(headers)) {
    write(`parley-deck/ideas/${slug}/00-prompt.md`, '---\nparticipants: [a, b]\n---\nTidy up.\n');
    write(`parley-deck/ideas/${slug}/round-01/a.md`, `${header}\n## Summary\n\nText.\n`);
  }
  const { ideas } = (await plenum(0, ['status'])).last() as {
    ideas: { slug: string; warnings: string[] }[];
  };
  const refusals = ideas.map(({ slug, warnings }) => [
    slug,
    warnings.filter((it) => it.includes('The frontmatter ')),
  ]);
  expect(Object.fromEntries(refusals)).toEqual({
    'at-limit': [],
    'past-limit': [expect.stringMatching(/past-limit\/round-01\/a\.md.*over 64 KiB/)],
    alias: [expect.stringMatching(/alias\/round-01\/a\.md.*aliases/)],
    code: [expect.stringMatching(/code\/round-01\/a\.md.*not YAML/)],
  });
  expect(fs.existsSync(`${root}/ran`)).toBe(false);
});
