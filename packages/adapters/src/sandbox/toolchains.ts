import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Env } from '../system/process.js';

// Where programs keep what they need. These are allow-lists, since credentials lie beside them.

const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/nix/store', '/gnu/store'],
  ...['/sys/devices/system/cpu'],
  ...['/etc/ssl/certs', '/etc/ssl/cert.pem', '/etc/ssl/openssl.cnf', '/etc/maven/m2.conf'],
  ...['/etc/pki/ca-trust', '/etc/pki/java', '/etc/pki/tls/certs', '/etc/pki/tls/openssl.cnf'],
  ...['/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot/Cryptexes'],
  ...['/Library/Developer', '/Library/Frameworks', '/Library/Java', '/Applications/Xcode.app'],
  ...['/private/var/select', '/private/var/db/timezone', '/private/var/db/dyld'],
];

/** The settings and data of the machine's services, which `/usr` may hold too. */
export const SYSTEM_STATE = ['/usr/etc', '/usr/local/etc', '/usr/local/var'];

const IN_ETC =
  /^(?:alternatives|ca-certificates|crypto-policies|fonts|group|hosts|localtime|magic|mime\.types|mono|nsswitch\.conf|os-release|passwd|perl|php|protocols|R|resolv\.conf|services|terminfo|timezone)$|^(?:java|ld[.-]|locale|python)/;

/** Beside a `bin` or `shims`: the usual parts of a prefix, and those of the version managers. */
const IN_PREFIX = [
  ...['bin', 'sbin', 'lib', 'lib64', 'libexec', 'include', 'share', 'pyvenv.cfg'],
  ...['conf', 'boot', 'jmods', 'release', 'Cellar', 'opt', 'Frameworks'],
  ...['versions', 'version', 'plugins', 'installs', 'tools/image', 'tools/user', 'pyenv.d'],
  'rbenv.d',
];
const IN_GOROOT = ['src', 'pkg', 'VERSION', 'go.env'];
/** `~/.local/share` holds the data of every program, keyrings among it. */
const IN_DOT_LOCAL = ['lib', 'lib64', 'libexec', 'include'];

/** What a program may load from its own folder, although it is not executable. */
export const CODE = /\.(?:so[.\d]{0,20}|dylib|dll|jar|wasm|[cm]?js|py|rb|pl|sh)$|^m2\.conf$/;
export const CREDENTIALS =
  /^(?:\.env|\.git|\.netrc|\.?npmrc|\.pypirc|id_|settings\.xml|(?:auth|credential|secret|token)s?(?:\.(?:json|toml|txt|ya?ml))?$)|\.(?:env|key|pem)$/;

export function systemPaths(namesInEtc: readonly string[]): string[] {
  return [...SYSTEM, ...namesInEtc.flatMap((name) => (IN_ETC.test(name) ? `/etc/${name}` : []))];
}

export function isBin(dir: string): boolean {
  return ['bin', 'sbin', 'shims'].includes(basename(dir));
}

/** What the programs in `dir` may need besides. Not all of it exists. */
export function companionsOf(dir: string): string[] {
  const packages = dir.indexOf('/node_modules/');
  if (packages !== -1) return [join(dir.slice(0, packages), 'node_modules')];
  const prefix = prefixOf(dir);
  const isGo = existsSync(join(prefix, 'pkg/tool'));
  const parts = basename(prefix) === '.local' ? IN_DOT_LOCAL : IN_PREFIX;
  return [...parts, ...(isGo ? IN_GOROOT : [])].map((part) => join(prefix, part));
}

export function prefixOf(dir: string): string {
  return isBin(dir) ? dirname(dir) : dir;
}

/** The files that version managers need from outside their own program folders. */
export function managerFiles(home: string, env: Env): string[] {
  const rustup = env.RUSTUP_HOME ?? join(home, '.rustup');
  return [join(rustup, 'toolchains'), join(rustup, 'settings.toml'), join(home, '.tool-versions')];
}
