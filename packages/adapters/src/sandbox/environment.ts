import { scrubSecrets, secretsIn } from '@plenum/core';
import type { Env } from '../system/process.js';

const ALWAYS = [
  ...['LANG', 'LC_ALL', 'LC_CTYPE', 'TZ', 'USER', 'LOGNAME', 'LD_LIBRARY_PATH'],
  ...['JAVA_HOME', 'GOROOT', 'DOTNET_ROOT', 'SDKROOT', 'DEVELOPER_DIR'],
  ...['RUSTUP_HOME', 'RUSTUP_TOOLCHAIN', 'PYENV_ROOT', 'PYENV_VERSION', 'RBENV_ROOT'],
  ...['RBENV_VERSION', 'ASDF_DIR', 'ASDF_DATA_DIR', 'VOLTA_HOME'],
];
const CERTIFICATES = ['SSL_CERT_FILE', 'NODE_EXTRA_CA_CERTS', 'REQUESTS_CA_BUNDLE'];
const ONLINE = [
  ...['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY', 'NPM_CONFIG_REGISTRY', 'PIP_INDEX_URL', 'GOPROXY'],
  ...CERTIFICATES,
];

/**
 * The few variables that a command inherits. With the network, it also gets proxies and registries.
 */
export function inheritedEnvironment(env: Env, online: boolean): Env {
  const secrets = secretsIn(env);
  const isAllowed = ([name, value = '']: [string, string | undefined]): boolean =>
    ALWAYS.includes(name) ||
    // Leave out a URL that holds a login or a secret.
    (online &&
      ONLINE.includes(name.toUpperCase()) &&
      !value.includes('@') &&
      scrubSecrets(value, secrets) === value);
  return Object.fromEntries(Object.entries(env).filter(isAllowed));
}

export function certificatesOf(env: Env): string[] {
  return CERTIFICATES.flatMap((name) => env[name] ?? []);
}
