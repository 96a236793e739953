// Preloaded into Plenum: notes the most memory that it ever held, in MiB.
process.on('exit', () => {
  const peak = process.resourceUsage().maxRSS / 1024;
  require('node:fs').writeFileSync(`${process.env.HOME}/peak`, String(peak));
});
