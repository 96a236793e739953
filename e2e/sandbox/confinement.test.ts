// Whatever must fail in the sandbox is also run outside it, where it must pass.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import { all, brokenProject, processesWith } from './support/reviewing.js';

const UNSANDBOXED = { reproduce: 'unsandboxed' } as const;

const servers: net.Server[] = [];
afterEach(() => servers.splice(0).forEach((server) => server.close()));

/** Starts a server of this test, and resolves to a command that connects to it. */
async function connecting(options: net.ListenOptions): Promise<string> {
  const server = net.createServer((socket) => socket.end()).listen(options);
  servers.push(server);
  await once(server, 'listening');
  const to = options.path
    ? options
    : { ...options, port: (server.address() as net.AddressInfo).port };
  return `node -e 'net.connect(${JSON.stringify(to)})'`;
}

test('a command reads neither the home, the checkout nor the run', async () => {
  const { project, home, passes } = brokenProject();
  home.write({ 'planted.txt': 'planted', 'bin/tool': '' });
  // Even where they lie in a folder that is opened for its programs.
  const runDir = `${home.root}/bin/run`;
  project.write({ 'node_modules/.bin/tool': '' });
  project.env.PATH += `:${home.root}:${home.root}/bin:${project.root}/node_modules/.bin`;
  const reads = {
    home: `cat ${home.root}/planted.txt`,
    checkout: `cat '${project.root}/sum.js'`,
    installed: `cat '${project.root}/node_modules/.bin/tool'`,
    run: `cat ${runDir}/manifest.json`,
    process: `cat /proc/${process.pid}/root${home.root}/planted.txt`,
  };
  expect(await passes(reads, { runDir })).toEqual(all(reads, false));
  expect(await passes(reads, UNSANDBOXED)).toEqual(all(reads, true));
});

test.each([true, 'unsandboxed'] as const)('it inherits no secret (%s)', async (mode) => {
  const { project, home, reproduce } = brokenProject();
  Object.assign(project.env, { LANG: 'C.UTF-8', PLANTED: 'planted', A_TOKEN: 'planted-token-1' });
  Object.assign(project.env, { HTTPS_PROXY: 'http://planted@127.0.0.1:9', no_proxy: 'localhost' });
  const { inCommand, inSetup, printed } = await reproduce(
    { inCommand: 'env', inSetup: 'cat setup.env', printed: 'printf "planted-%s-1" token' },
    { reproduce: mode, setup: 'env > setup.env' },
  );
  for (const { head } of [inCommand, inSetup]) {
    expect(head.output).toContain('LANG=C.UTF-8\n');
    expect(head.output).not.toMatch(/planted|A_TOKEN|HTTPS_PROXY/i);
    expect(head.output).not.toContain(`HOME=${home.root}`);
  }
  expect(inSetup.head.output).toContain('no_proxy=localhost');
  expect(printed.head.output).toMatch(/redacted/i);
});

test('it writes in its copy, its home and its /tmp, and nowhere else', async () => {
  const { project, home, tmp, passes } = brokenProject();
  home.write({ 'bin/tool': '' }, 0o755);
  project.env.PATH += `:${home.root}/bin`;
  const places = [home, home.at('bin'), project, tmp];
  const writes = Object.fromEntries(
    places.map(({ root }, n) => [`place ${n}`, `touch '${root}/written'`]),
  );
  const own = `touch written ~/written "$TMPDIR/written" /tmp/${randomUUID()}`;
  const remount = `mount -o remount,bind,rw ${home.root}/bin; touch ${home.root}/bin/written`;
  expect(await passes({ ...writes, own, remount })).toMatchObject({ own: true, remount: false });
  expect(places.filter((place) => place.has('written'))).toEqual([]);
  expect(fs.existsSync(own.slice(own.lastIndexOf(' ') + 1))).toBe(false);

  await passes(writes, UNSANDBOXED);
  expect(places.filter((place) => place.has('written'))).toEqual(places);
});

test('it has its own loopback, and reaches no server of the machine', async () => {
  const { project, home, passes } = brokenProject();
  home.write({ 'tool/bin/tool': '', 'tool/lib/library': '' }, 0o755);
  project.env.PATH += `:${home.root}/tool/bin`;
  const connections = {
    port: await connecting({ host: '127.0.0.1', port: 0 }),
    socket: await connecting({ path: `${home.root}/socket` }),
    socketInToolchain: await connecting({ path: `${home.root}/tool/lib/socket` }),
    abstractSocket: await connecting({ path: `\0${randomUUID()}` }),
  };
  const own = `node -e 's = net.createServer(() => process.exit()).listen(0, "localhost", () => net.connect(s.address().port))'`;
  expect(await passes({ ...connections, own })).toEqual({ ...all(connections, false), own: true });
  expect(await passes(connections, UNSANDBOXED)).toEqual(all(connections, true));
});

test('toolchains in the home work, and the credentials beside them stay hidden', async () => {
  const { project, home, passes } = brokenProject();
  const script = (line: string) => `#!/bin/sh\n${line}\n`;
  const beside = (file: string) => script(`cat "$(dirname "$(readlink -f "$0")")/${file}"`);
  const [nvm, pipx] = ['.nvm/versions/node/v1', '.local/share/pipx/venvs/tool'];
  const programs = {
    [`${nvm}/lib/node_modules/tool/cli.js`]: beside('../dependency/index.js'),
    '.pyenv/shims/by-pyenv': script(`exec ${home.root}/.pyenv/libexec/pyenv`),
    '.pyenv/libexec/pyenv': beside('../versions/3/lib/os.py'),
    '.cargo/bin/by-cargo': script('cat ~/.rustup/toolchains/stable/lib/std'),
    [`${pipx}/bin/tool`]: beside('../lib/tool.py'),
    'bin/in-bin': script('true'),
    'in-home': script('true'),
  };
  const libraries = [
    ...[`${nvm}/lib/node_modules/dependency/index.js`, '.pyenv/versions/3/lib/os.py'],
    ...['.rustup/toolchains/stable/lib/std', `${pipx}/lib/tool.py`],
  ];
  const secrets = [
    ...['.cargo/credentials.toml', `${nvm}/etc/npmrc`, `${nvm}/lib/.env`, 'bin/notes', 'lib/notes'],
    ...['.local/share/keyrings/login', '.ssh/key', '.netrc'],
  ];
  home.write(programs, 0o755);
  home.write(Object.fromEntries([...libraries, ...secrets].map((path) => [path, 'text'])));
  for (const dir of [`${nvm}/bin`, '.local/bin']) fs.mkdirSync(home.at(dir).root);
  home.link(`${nvm}/bin/by-nvm`, '../lib/node_modules/tool/cli.js');
  home.link('.nvm/current', 'versions/node/v1');
  home.link('.local/bin/by-pipx', `${home.root}/${pipx}/bin/tool`);
  home.link('.local/bin/key', '../../.ssh/key');
  const onPath = ['.nvm/current/bin', '.pyenv/shims', '.cargo/bin', '.local/bin', 'bin', ''];
  project.env.PATH += onPath.map((dir) => `:${home.root}/${dir}`).join('');

  const tools = ['by-nvm', 'by-pyenv', 'by-cargo', 'by-pipx', 'in-bin', 'in-home'];
  const runs = Object.fromEntries(tools.map((name) => [name, name]));
  const reads = Object.fromEntries(secrets.map((path) => [path, `grep text ${home.root}/${path}`]));
  expect(await passes({ ...runs, ...reads })).toEqual({ ...all(runs, true), ...all(reads, false) });
  expect(await passes(reads, UNSANDBOXED)).toEqual(all(reads, true));
});

test("the setup of another's change has the network, but not the home", async () => {
  const { home, passes, asDiff } = brokenProject();
  home.write({ '.npmrc': 'planted' });
  const connect = await connecting({ host: '127.0.0.1', port: 0 });
  const setup = `${connect} && touch online; cp ${home.root}/.npmrc home; cp ~/.npmrc lent; true`;
  const found = { online: 'test -f online', home: 'test -f home', lent: 'test -f lent' };
  expect(await passes({ ...found, stillLent: 'test -L ~/.npmrc' }, { setup })).toEqual({
    ...all(found, true),
    stillLent: false,
  });
  expect(await passes(found, { setup, ...asDiff() })).toEqual({
    ...all(found, false),
    online: true,
  });
});

test('neither files nor a patch follow a link that the setup left', async () => {
  const { home, reproduce, asDiff } = brokenProject();
  home.write({ planted: 'old\n' });
  const before = home.list();
  const files = ['file', 'folder/planted', 'folder/new'].map((path) => ({ path, content: 'new' }));
  const patch = (path: string) => `--- a/${path}\n+++ b/${path}\n@@\n-old\n+new\n`;
  const diff = asDiff();
  const { written, ...patched } = await reproduce(
    {
      written: { files, command: 'grep new file && grep new folder/planted' },
      file: { command: 'false', patch: patch('file') },
      folder: { command: 'false', patch: patch('folder/planted') },
    },
    { setup: `ln -s ${home.root}/planted file && ln -s ${home.root} folder`, ...diff },
  );
  expect(written.head.passed).toBe(true);
  for (const { control } of Object.values(patched)) expect(control.output).toMatch(/not a file/);

  const { replaced } = await reproduce(
    { replaced: { files, command: 'true' } },
    { setup: `rm -r "$PWD" && ln -s ${home.root} "$PWD"`, ...diff },
  );
  expect(replaced.head.output).toBe('The setup replaced the copy.');
  expect([home.list(), home.read('planted')]).toEqual([before, 'old\n']);
});

/** An argument for `sleep` by which its process can be found. */
const longTime = () => `600.${Math.floor(Math.random() * 1e9)}`;

test.each([true, 'unsandboxed'] as const)('it is stopped at its bounds (%s)', async (mode) => {
  const { reproduce } = brokenProject();
  const time = longTime();
  const { endless } = await reproduce(
    { endless: `trap '' TERM; echo waiting; sleep ${time} & sleep ${time}` },
    { reproduce: mode, reproduceTimeoutMs: 3000 },
  );
  expect(endless).toMatchObject({
    evidence: 'not-reproduced',
    head: { exitCode: null, output: 'waiting\n\n[Stopped: it took over 3 seconds.]' },
  });
  const { flood } = await reproduce({ flood: 'yes' }, { reproduce: mode });
  expect(flood).toMatchObject({ evidence: 'not-reproduced', head: { exitCode: null } });
  expect(flood.head.output).toMatch(/printed more than 64 MiB/);
  expect(flood.head.output.length).toBeLessThan(17_000);
  expect(processesWith(time)).toEqual([]);
});

test('a daemon ends with the command that started it', async () => {
  const { passes } = brokenProject();
  const time = longTime();
  const daemon = `setsid sh -c ': > up; exec sleep ${time}' >&- 2>&- & until [ -f up ]; do :; done`;
  expect(await passes({ daemon })).toEqual({ daemon: true });
  expect(processesWith(time)).toEqual([]);

  await passes({ daemon }, UNSANDBOXED);
  const survivors = processesWith(time);
  for (const pid of survivors) process.kill(Number(pid));
  expect(survivors).toHaveLength(1);
});

test.each(['setup', 'command'])('an interruption in the %s leaves nothing', async (step) => {
  const { tmp, reproduce, asDiff } = brokenProject();
  const [time, stop] = [longTime(), new AbortController()];
  const waits = `sleep ${time}`;
  const running = reproduce(
    { first: waits, second: waits, third: waits },
    { setup: step === 'setup' ? waits : 'true', signal: stop.signal, ...asDiff() },
  ).catch((error: unknown) => error);
  while (processesWith(time).length === 0) await sleep(50);
  stop.abort();
  expect(await running).toMatchObject({ code: 'INTERRUPTED' });
  expect([fs.readdirSync(tmp.root), processesWith(time)]).toEqual([[], []]);
});
