import { statOf } from '../system/confined.js';
import type { Isolation } from './isolation.js';
import { currentRules } from './readable.js';

export const bubblewrap: Isolation = {
  program: 'bwrap',
  hasNamespaces: true,
  advice: {
    missing: 'Install bubblewrap (`sudo apt install bubblewrap`, `sudo dnf install bubblewrap`).',
    failing:
      'bubblewrap needs user namespaces. Ubuntu 24.04 limits them with AppArmor: give bwrap a profile that allows `userns`, or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. Elsewhere, see that the sysctl user.max_user_namespaces is not 0, and that a container allows them.',
  },
  args: ({ readable, writable, seenAt, online }) => [
    ...['--unshare-all', ...(online ? ['--share-net'] : [])],
    // Root would otherwise keep the power to undo the mounts.
    ...['--cap-drop', 'ALL'],
    // When process 1 ends, the kernel ends all the others before bwrap returns.
    ...['--as-pid-1', '--new-session', '--die-with-parent'],
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--tmpfs', '/var/tmp'],
    ...currentRules(readable).flatMap(({ path, open }) => {
      if (open) return ['--ro-bind', path, path];
      return statOf(path)?.isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
    }),
    ...readable.links.flatMap(([path, target]) => ['--symlink', target, path]),
    ...['--bind', writable, seenAt, '--remount-ro', '/', '--'],
  ],
};
