// Prints the released exports that the installed build lacks.
const lost = [];
for (const entry of ['', '/machines', '/adapters', '/testing', '/temporal', '/temporal/workflow']) {
  const today = await import(`plenum${entry}`);
  for (const [name, value] of Object.entries(await import(`released${entry}`))) {
    if (typeof today[name] !== typeof value) lost.push(`${name} of plenum${entry}`);
  }
}
console.log(JSON.stringify(lost));
