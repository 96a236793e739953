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

/** Claude Code. */
export const claude = (options?: PresetOptions): Agent => presetAgent(claudePreset, options);
/** OpenAI's Codex CLI. */
export const codex = (options?: PresetOptions): Agent => presetAgent(codexPreset, options);
/** Gemini CLI. */
export const gemini = (options?: PresetOptions): Agent => presetAgent(geminiPreset, options);
/** opencode. Its models are named `provider/model`. */
export const opencode = (options?: PresetOptions): Agent => presetAgent(opencodePreset, options);
/** Qwen Code. */
export const qwen = (options?: PresetOptions): Agent => presetAgent(qwenPreset, options);
/** GitHub Copilot CLI. */
export const copilot = (options?: PresetOptions): Agent => presetAgent(copilotPreset, options);
