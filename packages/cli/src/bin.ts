#!/usr/bin/env node
import { VERSION } from './version.js';

const args = process.argv.slice(2);
if (args.length === 1 && (args[0] === '--version' || args[0] === '-V')) {
  console.log(VERSION);
} else {
  void import('./shell/process.js').then(({ runAsProcess }) =>
    runAsProcess(args, import.meta.filename),
  );
}
