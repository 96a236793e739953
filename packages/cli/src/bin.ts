#!/usr/bin/env node
import { VERSION } from './version.js';

const args = process.argv.slice(2);
if (args.length === 1 && (args[0] === '--version' || args[0] === '-V')) {
  console.log(VERSION);
} else {
  const { runAsProcess } = await import('./shell/process.js');
  await runAsProcess(args, import.meta.filename);
}
