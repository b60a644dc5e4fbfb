import type { Database } from '@restat/db';

/** A process's copy of who has a channel or a recorded session, so that nobody else's are asked for. */
export class Streamers {
  #playerIds = new Set<number>();

  constructor(private readonly db: Database) {}

  has(playerId: number): boolean {
    return this.#playerIds.has(playerId);
  }

  async refresh(): Promise<void> {
    const rows = await this.db
      .selectFrom('channels')
      .select('player_id')
      .union(this.db.selectFrom('live_sessions').select('player_id'))
      .execute();
    this.#playerIds = new Set(rows.map(({ player_id }) => player_id));
  }
}
