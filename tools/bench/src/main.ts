import { parseArgs } from 'node:util';
import { describeMachine, formatReport } from './report.ts';
import { serveRole } from './role.ts';
import { SUITES } from './suites.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    json: { type: 'boolean', default: false },
    rounds: { type: 'string', default: '5' },
    role: { type: 'string' },
  },
});

function refuse(problem: string): never {
  const list = SUITES.map((suite) => `  ${suite.name.padEnd(18)}${suite.description}`);
  console.error(`${problem}\nUsage: npm run bench -- [suite...] [--rounds 5] [--json]\n`);
  console.error(list.join('\n'));
  process.exit(2);
}

async function runSuites(): Promise<void> {
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) refuse('--rounds takes a whole number from 1.');
  const named = positionals.map(
    (name) => SUITES.find((suite) => suite.name === name) ?? refuse(`There is no suite "${name}".`),
  );

  const machine = describeMachine();
  if (!values.json) console.log(machine);
  const reports = [];
  for (const { name, description, run } of named.length > 0 ? named : SUITES) {
    const report = { name, description, ...(await run({ rounds })) };
    reports.push(report);
    if (!values.json) console.log(`\n${formatReport(report)}`);
  }
  if (values.json) console.log(JSON.stringify({ machine, suites: reports }, null, 2));
}

if (values.role) serveRole(values.role);
else await runSuites();
