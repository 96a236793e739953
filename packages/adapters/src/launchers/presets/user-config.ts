import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Env } from '../../system/process.js';
import { entriesAt } from './json-output.js';
import type { Invocation } from './preset.js';

/** A CLI's folder of settings: the one that `variable` names, or else one in the agent's home. */
export function configDir(env: Env, variable: string, inHome: string): string | undefined {
  return env[variable] || (env.HOME && path.join(env.HOME, inHome)) || undefined;
}

/** The names of the MCP servers under `key` in these files. One that cannot be read has none. */
export async function mcpServersIn(files: readonly (string | undefined)[], key: string) {
  const configs = await Promise.allSettled(
    files.map(async (file = ''): Promise<unknown> => {
      const text = (await readFile(file, 'utf8')).trim();
      if (file.endsWith('.toml')) return (await import('smol-toml')).parse(text);
      return (await import('json5')).default.parse(text);
    }),
  );
  const servers = configs.flatMap((it) =>
    it.status === 'fulfilled' ? entriesAt(it.value, key) : [],
  );
  return [...new Set(servers.map(([name]) => name))];
}

/** Gemini CLI and Qwen Code take an empty list to allow every server, so this names a dummy one. */
export function allowNoMcpServer(invocation: Invocation): Invocation {
  return { ...invocation, args: [...invocation.args, '--allowed-mcp-server-names=plenum-none'] };
}
