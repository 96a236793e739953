// Installs and builds whatever is missing or out of date, with nothing but Node and npm.
// Its output goes to stderr, so that stdout holds only the command's result.
import './install.mjs';

await import('./build.mjs');
