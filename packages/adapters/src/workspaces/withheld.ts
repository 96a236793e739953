import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText, normalizeText, UsageError } from '@plenum/core';
import ignore from 'ignore';
import { statOf } from '../system/confined.js';

/** Whether a path, relative to the project, must not reach an agent. */
export type Withheld = (path: string) => boolean;

export const IGNORE_FILE = '.plenumignore';

/** In the syntax of `.gitignore`. The user's own lines come after these, so `!path` lets one in. */
const SENSITIVE = `
.env
.env.*
*.env
!.env/
!.env.d.ts
${['example', 'sample', 'template', 'dist', 'defaults']
  .map((kind) => `!.env.${kind}\n!.env.*.${kind}\n!${kind}.env\n!*.${kind}.env`)
  .join('\n')}
id_rsa
id_dsa
id_ecdsa
id_ecdsa_sk
id_ed25519
id_ed25519_sk
*.pem
*.key
*.p8
*.p12
*.pfx
*.ppk
*.jks
*.keystore
*.tfstate
.netrc
.pgpass
.pypirc
.git-credentials
**/.aws/credentials
agents.local.toml
`;

/** A quick test that every sensitive path passes. Most paths fail it, and skip the slower rules. */
const MAY_BE_SENSITIVE = new RegExp(
  SENSITIVE.match(/^[^!\n].*/gm)
    ?.map((rule) => rule.replace(/\*+\/?/g, '').replaceAll('.', '\\.'))
    .join('|') ?? '',
  'i',
);

/** Returns a function that reads the rules as they are now, and compiles them only on a change. */
export function withholding(root: string): () => Withheld {
  let compiled: { rules: string; withheld: Withheld } | undefined;
  return () => {
    const rules = userRules(join(root, IGNORE_FILE));
    if (compiled?.rules !== rules) compiled = { rules, withheld: withheldBy(rules) };
    return compiled.withheld;
  };
}

export function withheldBy(rules: string): Withheld {
  const all = ignore({ allowRelativePaths: true }).add(SENSITIVE).add(rules);
  const own = rules === '' ? undefined : ignore({ allowRelativePaths: true }).add(rules);
  return (path) => (MAY_BE_SENSITIVE.test(path) ? all : own)?.ignores(path) ?? false;
}

export function userRules(file: string): string {
  return statOf(file) ? rulesIn(readFileSync(file), file) : '';
}

export function rulesIn(bytes: Uint8Array, file: string): string {
  const text = decodeText(bytes);
  if (text !== undefined) return normalizeText(text);
  // Going on without it would show agents what the user meant to keep from them.
  throw new UsageError('IGNORE_FILE_UNREADABLE', `${file} is not text.`, {
    next: 'Save it as UTF-8.',
  });
}
