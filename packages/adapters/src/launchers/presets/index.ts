import type { Agent } from '@plenum/core';
import { claudePreset } from './claude.js';
import { codexPreset } from './codex.js';
import { copilotPreset } from './copilot.js';
import { geminiPreset } from './gemini.js';
import { opencodePreset } from './opencode.js';
import { presetAgent, type PresetOptions } from './preset-agent.js';
import type { Preset } from './preset.js';
import { qwenPreset } from './qwen.js';
import { agyPreset, cursorPreset, hermesPreset, kimiPreset, zcodePreset } from './untested.js';

/** In the order in which installed CLIs are offered. */
export const PRESETS: readonly Preset[] = [
  claudePreset,
  codexPreset,
  geminiPreset,
  opencodePreset,
  qwenPreset,
  copilotPreset,
  cursorPreset,
  kimiPreset,
  hermesPreset,
  agyPreset,
  zcodePreset,
];

export function findPreset(name: string): Preset | undefined {
  return PRESETS.find((preset) => preset.name === name);
}

/**
 * `isPreset` marks the factory, so that `claude` without `()` is not taken for a function agent.
 */
function factory(preset: Preset): (options?: PresetOptions) => Agent {
  const make = (options?: PresetOptions): Agent => presetAgent(preset, options);
  return Object.assign(make, { isPreset: true });
}

/** Claude Code. */
export const claude = factory(claudePreset);
/** OpenAI's Codex CLI. */
export const codex = factory(codexPreset);
/** Gemini CLI. */
export const gemini = factory(geminiPreset);
/** opencode. Its models are named `provider/model`. */
export const opencode = factory(opencodePreset);
/** Qwen Code. */
export const qwen = factory(qwenPreset);
/** GitHub Copilot CLI. */
export const copilot = factory(copilotPreset);
