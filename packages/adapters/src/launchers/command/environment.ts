import { withoutForgeTokens } from '../../forges/index.js';
import type { Env } from '../../system/process.js';

/** The variables by which an agent CLI tells its children that they run inside it. */
const HOST_MARKERS = {
  claude: ['CLAUDECODE', 'CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_SESSION_ID'],
  codex: ['CODEX_SESSION_ID', 'CODEX_SANDBOX', 'OPENAI_CODEX_SESSION_ID', 'CODEX_THREAD_ID'],
  cursor: ['CURSOR_TRACE_ID', 'CURSOR_AGENT', 'CURSOR_SESSION_ID', 'CURSOR'],
  gemini: ['GEMINI_CLI'],
  opencode: ['OPENCODE'],
  qwen: ['QWEN_CODE'],
  copilot: ['COPILOT_CLI'],
};

// Other CLAUDE_CODE_ variables stay: they choose the login and the backend.
const SESSION_STATE =
  /^(?:AGENT$|AI_AGENT|CODEX_SANDBOX_|CLAUDE_CODE_(?:SSE_PORT|EXECPATH|\w*SESSION)|CONSENSUS_SUBMIT_)/;
/** Git sets these for its hooks. They would aim an agent's git at the user's own checkout. */
const GIT_LOCATION = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR)$/;

/** With these an agent could read the others' turns in a store, and write its own verdict there. */
const STORE_LOGIN = /^(?:PLENUM_STORE|PGPASSWORD|PGPASSFILE)$/;

/** The user's environment, less forge tokens, the store's login and what marks a parent agent. */
export function agentEnvironment(env: Env): Record<string, string | undefined> {
  const markers = new Set(Object.values(HOST_MARKERS).flat());
  const forms = [SESSION_STATE, GIT_LOCATION];
  if (env.PLENUM_STORE) forms.push(STORE_LOGIN);
  const withheld = (name: string) => markers.has(name) || forms.some((form) => form.test(name));
  return Object.fromEntries(
    Object.entries(withoutForgeTokens(env)).filter(([name]) => !withheld(name)),
  );
}

export interface RecursionGuard {
  /** The agent inside which this process runs. */
  host: string | undefined;
  relation: 'same_host' | 'different_host' | 'unknown';
  guard: 'none' | 'subprocess_isolated' | 'blocked';
  /** The variables that let a child process apply the same guard. */
  childEnv: Record<string, string>;
}

/** Keeps agents from launching agents without end. Outside any known agent it checks nothing. */
export function recursionGuard(env: Env, adapter: string, maxDepth = 1): RecursionGuard {
  const marked = Object.entries(HOST_MARKERS).find(([, names]) => names.some((name) => env[name]));
  const host = env.CONSENSUS_PARENT_HOST || marked?.[0];
  if (!host) return { host: undefined, relation: 'unknown', guard: 'none', childEnv: {} };

  const depth = Math.max(0, Number.parseInt(env.CONSENSUS_DEPTH ?? '', 10) || 0) + 1;
  const allowed = host === adapter ? 'subprocess_isolated' : 'none';
  return {
    host,
    relation: host === adapter ? 'same_host' : 'different_host',
    guard: depth > maxDepth ? 'blocked' : allowed,
    childEnv: {
      CONSENSUS_RUN_ID: env.CONSENSUS_RUN_ID ?? 'local',
      CONSENSUS_PARENT_HOST: host,
      CONSENSUS_DEPTH: String(depth),
    },
  };
}
