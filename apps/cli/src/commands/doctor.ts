import { type Config, describeError, FatalError, lowDiskWarning, readDisk } from '@restat/runtime';
import { dutyAlarms, queueAlarms, readDuties } from '@restat/work';
import { withServices } from '../connect.ts';
import { checkCensus } from '../doctor/check-census.ts';
import { checkKey } from '../doctor/check-key.ts';
import { checkMigrations, checkPostgres } from '../doctor/check-postgres.ts';
import { checkRedis } from '../doctor/check-redis.ts';

/** A check throws its fault, or resolves to its warnings. What it `tell`s is printed with those. */
type Check = (config: Config, tell: (fact: string) => void) => Promise<string[]>;

const CHECKS: Record<string, Check> = {
  Disk: checkDisk,
  Redis: checkRedis,
  Postgres: checkPostgres,
  Migrations: checkMigrations,
  Key: checkKey,
  // Only a warning: an operator runs the doctor before the roles, too.
  Renewals: (config) => withServices(config, queueAlarms),
  Duties: checkDuties,
  Census: checkCensus,
};

export async function doctor(config: Config): Promise<void> {
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      const facts: string[] = [];
      const warnings = await check(config, (fact) => facts.push(fact));
      const verdict = warnings.length > 0 ? 'warn' : 'ok  ';
      console.log([`${verdict}  ${name}`, ...warnings, ...facts].join('\n      '));
    } catch (error) {
      console.log(`FAIL  ${name}: ${describeError(error)}`);
      process.exitCode = 1;
    }
  }
}

async function checkDuties(config: Config, tell: (fact: string) => void): Promise<string[]> {
  const duties = await withServices(config, readDuties);
  for (const { name, state, reason } of duties)
    if (state !== 'failing') tell(`${name}: ${state}.${reason ? ` ${reason}` : ''}`);
  return dutyAlarms(duties);
}

/** Postgres cannot begin another segment of its log in less. */
const FULL_BELOW_BYTES = 16 * 2 ** 20;

async function checkDisk(config: Config): Promise<string[]> {
  const disk = await readDisk(config);
  if (!disk) return ["Not watched. Set DATA_DIR to a folder on the stores' disk."];
  if (disk.freeBytes < FULL_BELOW_BYTES) throw new FatalError(lowDiskWarning(disk));
  return disk.low ? [lowDiskWarning(disk)] : [];
}
