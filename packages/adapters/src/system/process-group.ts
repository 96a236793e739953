import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { orUndefined } from './files.js';

/**
 * Reads `+ GROUP` and `- GROUP` lines. Its input ends when this process does, however that comes
 * about, and it then ends the groups that are still listed.
 */
const WATCHDOG = `
groups=' '
while read -r change group; do
  case $change$groups in
    +*) groups="$groups$group " ;;
    *" $group "*) groups="\${groups%% $group *} \${groups#* $group }" ;;
  esac
done
[ "$groups" = ' ' ] && exit
for group in $groups; do kill -s TERM -- "-$group"; done
sleep 1
for group in $groups; do kill -s KILL -- "-$group"; done
`;

const watched = new Set<number>();
let watchdog: Socket | undefined;

/** Starts a process group through `start`, which will not outlive this process. */
export function watchGroup<TChild extends { pid?: number }>(start: () => TChild): TChild {
  watchdog ??= startWatchdog();
  const child = start();
  if (child.pid !== undefined) {
    watched.add(child.pid);
    watchdog?.write(`+ ${child.pid}\n`);
  }
  return child;
}

/** Kills what is left of a group, and stops watching it, since its number may be used again. */
export function endGroup(group: number): void {
  signalGroup(group, 'SIGKILL');
  watched.delete(group);
  watchdog?.write(`- ${group}\n`);
}

export function signalGroup(group: number, signal: NodeJS.Signals): void {
  // The group may be empty already.
  orUndefined(() => process.kill(process.platform === 'win32' ? group : -group, signal));
}

function startWatchdog(): Socket | undefined {
  const shell = spawn('/bin/sh', ['-c', WATCHDOG, 'plenum-watchdog'], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin' },
    stdio: ['pipe', 'ignore', 'ignore'],
    // A signal to our own group must not take the watchdog with it.
    detached: true,
  });
  const forget = () => (watchdog = undefined);
  shell.on('error', forget).on('exit', forget).unref();
  if (shell.pid === undefined || !(shell.stdin instanceof Socket)) return undefined;
  const input = shell.stdin.on('error', () => undefined).unref();
  for (const group of watched) input.write(`+ ${group}\n`);
  return input;
}
