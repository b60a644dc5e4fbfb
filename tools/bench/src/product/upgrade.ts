import { connectDatabase, type Database, runMigrations, toColumns } from '@restat/db';
import { keptRow, readGame } from '@restat/eternal-return';
import { repositoryPath, runCommand, startPostgres } from '@restat/testing';
import { sql } from 'kysely';
import { atMost, figuresOf, type Suite } from '../suite.ts';
import { lobbyReplies, rowsOf } from './lobbies.ts';
import { elapsedMs } from './usage.ts';

const GAMES_A_PLAYER = 500;
const ORIGINALS = 2003;

/** In the tables of 0.1.0. Each row is of a match of its own, which is the most work. */
async function fillFormat1(db: Database, count: number): Promise<void> {
  await runMigrations(db, '0001-initial');
  const originals: object[] = [];
  for (const reply of lobbyReplies()) {
    for (const wire of rowsOf(reply)) {
      const read = readGame(wire);
      const raw: unknown = JSON.parse(keptRow(wire));
      if ('game' in read)
        originals.push({ ...toColumns(read.game), player_id: originals.length, tier: 0, raw });
    }
    if (originals.length >= ORIGINALS) break;
  }
  const players = count / GAMES_A_PLAYER;
  await sql`
    insert into players (id, nickname, folded_nickname, search_key, state)
    select id, 'p' || id, 'p' || id, 'p' || id, '{}' from generate_series(1, ${players}::int) as id
  `.execute(db);
  await sql`alter table player_games disable trigger user`.execute(db);
  await sql`
    insert into player_games (player_id, game_id, started_at, duration_seconds, season_id, team,
      character_code, character_level, weapon_code, placement, kills, deaths, assists, team_kills,
      damage, rp_change, rp_after, won, escaped, gave_up, bot, mode, equipment, tier, raw)
    select 1 + copy % ${players}::int, copy, started_at, duration_seconds, season_id, team,
      character_code, character_level, weapon_code, placement, kills, deaths, assists, team_kills,
      damage, rp_change, rp_after, won, escaped, gave_up, bot, mode, equipment, tier,
      jsonb_set(raw, '{gameId}', to_jsonb(copy))
    from generate_series(1, ${count}::int) as copy
    join json_populate_recordset(null::player_games, ${JSON.stringify(originals)}) on player_id = copy % ${ORIGINALS}::int
  `.execute(db);
  await sql`analyze`.execute(db);
}

async function valueOf(db: Database, query: string): Promise<number> {
  return (await sql.raw<{ value: number }>(query).execute(db)).rows[0]!.value;
}

function ofRows(name: string, count: number): Suite {
  return {
    name,
    description: `restat migrate on ${count.toLocaleString('en')} full rows of 0.1.0, killed once on the way`,
    async run() {
      const postgres = await startPostgres({ durable: true });
      const db = connectDatabase(postgres.url, { onError: () => {}, silenceMs: 0 });
      const megabytes = (): Promise<number> =>
        valueOf(db, 'select pg_database_size(current_database()) / 1000000 as value');
      const migrate = (): ReturnType<typeof runCommand> =>
        runCommand([process.execPath, repositoryPath('dist/restat.mjs'), 'migrate'], {
          env: { DATABASE_URL: postgres.url },
          cwd: repositoryPath('dist'),
        });
      try {
        await fillFormat1(db, count);
        const before = await megabytes();
        const ms = await elapsedMs(async () => {
          const killed = migrate();
          await killed.printed(/Moving games/);
          await killed.end('SIGKILL');
          const resumed = migrate();
          if ((await resumed.exitCode) !== 0) throw new Error(resumed.output());
        });
        const moved = await valueOf(db, 'select count(*) as value from player_games');
        if (moved !== count) throw new Error(`${moved} of ${count} rows were moved`);
        const sample = { minutes: ms / 60_000, 'MB before': before, 'MB after': await megabytes() };
        const targets = [atMost(15, 'minutes for a million rows', (sample.minutes * 1e6) / count)];
        return { figures: figuresOf('upgrade', [sample]), targets };
      } finally {
        await db.destroy();
        await postgres.stop();
      }
    },
  };
}

export const upgradeSmall = ofRows('upgrade-small', 50_000);
export const upgrade = ofRows('upgrade', 1_000_000);
