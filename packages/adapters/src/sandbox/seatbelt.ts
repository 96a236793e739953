import type { Isolation } from './isolation.js';

// Untested: no suite runs on macOS. In a profile, the last rule that matches wins.

const BASE = `(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem ipc-posix-shm)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write-data (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))`;

const WRITABLE = `(allow file-read* file-write* file-map-executable (subpath (param "WRITABLE")))
(deny file-write* (literal (param "WRITABLE")))
(allow system-socket (socket-domain AF_UNIX))
(allow network-bind network-inbound network-outbound (subpath (param "WRITABLE")))`;

const LOOPBACK = `(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))`;

const ONLINE = `(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow mach-lookup (global-name "com.apple.trustd.agent") (global-name "com.apple.SystemConfiguration.configd"))`;

export const seatbelt: Isolation = {
  program: 'sandbox-exec',
  hasNamespaces: false,
  advice: {
    missing: 'It is part of macOS: put /usr/bin on PATH.',
    failing: 'It cannot start inside another sandbox, and Plenum is untested with it.',
  },
  args({ readable: { rules }, writable, online }) {
    const reading = rules.map(
      ({ open }, index) =>
        `(${open ? 'allow' : 'deny'} file-read* file-map-executable (subpath (param "PATH${index}")))`,
    );
    const profile = [BASE, ...reading, WRITABLE, LOOPBACK, ...(online ? [ONLINE] : [])];
    // As parameters, paths need no quoting.
    const paths = rules.map(({ path }, index) => `PATH${index}=${path}`);
    return [
      ...[...paths, `WRITABLE=${writable}`].flatMap((parameter) => ['-D', parameter]),
      ...['-p', profile.join('\n')],
    ];
  },
};
