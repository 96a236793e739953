// A PostgreSQL server of its own, with the default settings, on a socket in a scratch folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const PASSWORD = 'dummy-password-1';
const DEBIAN = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root, so root runs it as `nobody`. */
const USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : undefined;

/** POSTGRES_BIN, else Debian's package if it is installed, else conda-forge's. */
function programs() {
  if (process.env.POSTGRES_BIN) return process.env.POSTGRES_BIN;
  const versions = fs.existsSync(DEBIAN) ? fs.readdirSync(DEBIAN) : [];
  const debian = versions
    .map((version) => path.join(DEBIAN, version, 'bin'))
    .findLast((bin) => fs.existsSync(path.join(bin, 'initdb')));
  if (debian) return debian;

  // `nobody` cannot read root's home.
  const cache = USER ? '/var/cache' : (process.env.XDG_CACHE_HOME ?? `${os.homedir()}/.cache`);
  const prefix = path.join(cache, 'plenum/postgresql');
  if (!fs.existsSync(path.join(prefix, '.installed'))) {
    fs.rmSync(prefix, { recursive: true, force: true });
    const channel = ['--override-channels', '-c', 'conda-forge'];
    try {
      execFileSync('micromamba', ['create', '-qy', '--prefix', prefix, ...channel, 'postgresql']);
    } catch (cause) {
      const next = "Install Debian's postgresql or micromamba, or set POSTGRES_BIN.";
      throw new Error(`Could not install PostgreSQL. ${next}`, { cause });
    }
    fs.writeFileSync(path.join(prefix, '.installed'), '');
  }
  return path.join(prefix, 'bin');
}

export function startServer() {
  const bin = programs();
  const dir = fs.mkdtempSync(path.join(USER ? '/tmp' : os.tmpdir(), 'plenum-pg-'));
  if (USER) fs.chownSync(dir, USER.uid, USER.gid);
  const env = { PATH: '/usr/bin:/bin', PGDATA: path.join(dir, 'data') };
  const run = (name, ...args) =>
    execFileSync(path.join(bin, name), args, { cwd: dir, env, stdio: 'pipe', ...USER });

  fs.writeFileSync(path.join(dir, 'password'), PASSWORD, { mode: 0o644 });
  const login = ['--username=plenum', '--pwfile=password', '--auth=scram-sha-256'];
  run('initdb', ...login, '--encoding=UTF8', '--no-locale', '--no-sync');

  const settings = `-c listen_addresses= -c unix_socket_directories=${dir}`;
  const start = () => void run('pg_ctl', 'start', '--wait', '--log=log', '--options', settings);
  /** The mode `immediate` is a crash: the next start has to recover from the log. */
  const stop = (mode = 'fast') => void run('pg_ctl', 'stop', '--wait', `--mode=${mode}`);
  function remove() {
    if (fs.existsSync(path.join(env.PGDATA, 'postmaster.pid'))) stop('immediate');
    fs.rmSync(dir, { recursive: true, force: true });
  }

  // The server is a daemon, and would outlive this process.
  process.on('exit', remove);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  start();
  return { url: `postgres://plenum:${PASSWORD}@/postgres?host=${dir}`, start, stop, remove };
}
