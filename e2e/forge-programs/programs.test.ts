import { execFileSync } from 'node:child_process';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { expect, it } from '@jest/globals';
import { findAddress } from '../../packages/adapters/src/forges/address.js';
import { FORGES } from '../../packages/adapters/src/forges/index.js';
import { findTokens } from '../../packages/adapters/src/forges/tokens.js';
import { Git } from '../../packages/adapters/src/system/git.js';
import { tokenOf } from '../../packages/adapters/test/support/forge/fake-forge.js';
import { hostedProject } from '../../packages/adapters/test/support/forge/hosted.js';
import { scratchRepository } from '../../packages/adapters/test/support/repository.js';

// The real `ssh` and `glab`, which `run` installs. It gives them no network but loopback.

const BIN = join(process.env.FORGE_PROGRAMS ?? '', 'bin');
const SSH_CONFIG = `Host work github.com-work
  HostName github.com
Host firewalled
  HostName altssh.gitlab.com
Host lab
  HostName code.example
Host code.example
  HostName 192.0.2.1
`;

it.each<[keyof typeof FORGES, string, string | undefined]>([
  ['github', 'work:team/app.git', 'https://github.com team/app'],
  ['github', 'git@github.com-work:team/app.git', 'https://github.com team/app'],
  ['gitlab', 'ssh://git@firewalled:443/a/b/app.git', 'https://gitlab.com a/b/app'],
  ['gitlab', 'git@lab:a/app.git', 'https://code.example a/app'],
  ['gitlab', 'git@code.example:a/app.git', 'https://code.example a/app'],
  ['gitlab', 'work:team/app.git', undefined],
])('on %s, `ssh -G` finds that %s is %s', async (kind, url, expected) => {
  const project = scratchRepository({});
  project.write({ ssh_config: SSH_CONFIG });
  project.git('remote', 'add', 'origin', url);
  // ssh finds its own settings by the account, and not by HOME.
  project.git('config', 'core.sshCommand', `'${BIN}/ssh' -F ssh_config`);
  const address = await findAddress(FORGES[kind], new Git(project.root, project.env), 'origin');
  expect(address && `${address.site} ${address.path}`).toBe(expected);
});

it('has `glab` replace an OAuth token that expired, before a run and during it', async () => {
  const { project, forge, clock } = await hostedProject('gitlab');
  const home = project.at('../home');
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const certify = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem'.split(' ');
  execFileSync(join(BIN, 'openssl'), [...certify, ...subject], { cwd: home.root, stdio: 'pipe' });
  const fresh = [tokenOf('colleague'), tokenOf('owner')];
  const server = createServer(
    { key: home.read('key.pem'), cert: home.read('cert.pem') },
    (request, response) => {
      const access_token = request.url === '/oauth/token' ? fresh.shift() : undefined;
      response.writeHead(access_token ? 200 : 404, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ access_token, refresh_token: 'next', expires_in: 7200 }));
    },
  );
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve).unref());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const login = {
    token: 'stale',
    user: 'owner',
    is_oauth2: 'true',
    client_id: 'dummy',
    oauth2_refresh_token: 'first',
    oauth2_expiry_date: '01 Jan 20 00:00 UTC',
  };
  const expire = () =>
    home.write(
      {
        'glab/config.yml': `check_update: false\ntelemetry: false\nhosts:\n  ${host}:\n${Object.entries(
          login,
        )
          .map(([key, value]) => `    ${key}: "${value}"\n`)
          .join('')}`,
      },
      0o600,
    );
  const env = {
    HOME: home.root,
    PATH: [BIN, project.env.PATH].join(delimiter),
    GLAB_CONFIG_DIR: join(home.root, 'glab'),
    GLAB_CHECK_UPDATE: 'false',
    SSL_CERT_FILE: join(home.root, 'cert.pem'),
  };

  try {
    expire();
    const address = { site: `https://${host}`, host, path: 'group/team/app' };
    const tokens = (await findTokens(FORGES.gitlab, address, env))!;
    expect(tokens.shared).toBe(tokenOf('colleague'));

    expire();
    forge.fault = ({ user }) =>
      user === 'colleague' ? { answer: [401, { error: 'invalid_token' }] } : undefined;
    const client = await FORGES.gitlab.client({
      address: { ...address, site: `${forge.origin}/lab` },
      tokens,
      clock,
    });
    expect(await client.find('idea/retry', 'main')).toEqual([]);
    expect([forge.log.at(-1)?.user, fresh]).toEqual(['owner', []]);
  } finally {
    server.close().closeAllConnections();
  }
});
