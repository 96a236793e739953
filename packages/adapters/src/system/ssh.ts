import type { Git } from './git.js';
import { runProcess } from './process.js';

const TIMEOUT_MS = 10_000;

/** The host that git's `ssh` would connect to. `-G` prints its settings and makes no connection. */
export async function realSshHost(git: Git, alias: string, user: string) {
  const destination = user ? `${user}@${alias}` : alias;
  if (!/^\w[\w.@-]*$/.test(destination)) return undefined;
  const custom = git.env.GIT_SSH_COMMAND ?? (await git.find(['config', 'core.sshCommand']));
  // git gives a command of the user's own to the shell, too.
  const [command = '', ...first] = custom
    ? ['sh', '-c', `${custom} "$@"`, 'ssh']
    : [git.env.GIT_SSH ?? 'ssh'];
  const args = [...first, '-G', destination];
  const { stdout } = await runProcess({
    command,
    args,
    cwd: git.dir,
    env: git.env,
    timeoutMs: TIMEOUT_MS,
  });
  return /^hostname (\S+)/m.exec(stdout)?.[1]?.toLowerCase();
}
