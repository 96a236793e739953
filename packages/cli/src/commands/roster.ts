import type { Command } from 'commander';
import type { Context } from '../shell/context.js';
import { registerMigrate } from './roster/migrate.js';
import { registerRender } from './roster/render.js';
import { registerSet } from './roster/set.js';
import { registerShow } from './roster/show.js';
import { registerSync } from './roster/sync.js';

export function register(command: Command, context: Context): void {
  registerShow(command.command('show', { isDefault: true }), context);
  registerSet(command.command('set'), context);
  registerSync(command.command('sync'), context);
  registerRender(command.command('render'), context);
  registerMigrate(command.command('migrate'), context);
}
