// Says nothing, and exits with the given code.
import './turn.mjs';

process.exitCode = Number(process.argv[2]);
