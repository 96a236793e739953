import { lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type {
  PermissionOption,
  RequestPermissionResponse,
  ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import type { Access } from '@plenum/core';
import { orUndefined } from '../../system/files.js';
import { writes } from '../presets/preset.js';

/**
 * Whether a turn may make this tool call. A shell is never granted, because ACP does not say
 * whether it would be confined; nor is a change that does not name its files.
 */
export function permits(access: Access, workspace: string, call: ToolCallUpdate): boolean {
  const diffs = (call.content ?? []).filter((content) => content.type === 'diff');
  const files = [...(call.locations ?? []), ...diffs].map((place) => place.path);
  const inside = files.length > 0 && files.every((file) => isInside(workspace, file));
  const granted = [
    ...(access === 'none' ? [] : ['read', 'search']),
    ...(writes(access) ? ['edit'] : []),
    ...(access === 'code' ? ['delete', 'move'] : []),
  ];
  return call.kind === 'think' || (inside && granted.includes(call.kind ?? ''));
}

/** Answers for this call alone: an "always" could be saved in the user's settings. */
export function answerWith(
  options: readonly PermissionOption[],
  allowed: boolean,
): RequestPermissionResponse {
  const option = options.find(({ kind }) => kind === (allowed ? 'allow_once' : 'reject_once'));
  return {
    outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' },
  };
}

function isInside(workspace: string, file: string): boolean {
  // After a symbolic link, `..` can lead somewhere other than the path suggests.
  if (file.split(/[\\/]/).includes('..')) return false;
  const real = () =>
    path.relative(realpathSync(workspace), realPath(path.resolve(workspace, file)));
  const parts = orUndefined(real)?.split(path.sep);
  return parts !== undefined && parts[0] !== '..' && !parts.includes('.git');
}

/** Resolves the links in a path whose end may not exist yet. Throws on a dangling link. */
function realPath(file: string): string {
  if (lstatSync(file, { throwIfNoEntry: false })) return realpathSync(file);
  return path.join(realPath(path.dirname(file)), path.basename(file));
}
