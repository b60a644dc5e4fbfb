import { isDeepStrictEqual } from 'node:util';
import { storedTiers } from '@restat/matches';
import { type Duty, type Feature, IDLE, MORE, type Services } from '@restat/work';
import { advanceRebuild, describeProgress, startRebuild } from './rebuild/rebuild.ts';
import { CHARACTER_DAYS } from './rollups/character-days.ts';
import { CHARACTER_TALLIES } from './rollups/character-tallies.ts';
import { hasUntallied, tallyQueued } from './rollups/freeze-rollups.ts';
import { PLAYER_PICKS } from './rollups/player-picks.ts';

export const figuresFeature: Feature = {
  duties: { tallies: talliesDuty, rebuild: rebuildDuty },
  rollups: [CHARACTER_DAYS, CHARACTER_TALLIES, PLAYER_PICKS],
  tables: [
    'character_days',
    'character_tallies',
    'untallied_matches',
    'patch_days',
    'player_picks',
    'rollup_watermark',
  ],
};

function talliesDuty({ store }: Services): Duty {
  return {
    // The more matches are tallied together, the less each costs.
    everyMs: 10_000,
    async step() {
      if (!(await hasUntallied(store.db))) return IDLE;
      return (await tallyQueued(store.analytics)) ? MORE : { state: 'working', progressed: true };
    },
  };
}

/** Goes on with a rebuild that `restat rebuild` left, and starts one when the tier lines have changed. */
function rebuildDuty(services: Services): Duty {
  const { store, config, log } = services;
  let linesChecked = false;
  return {
    everyMs: 2000,
    async step() {
      if (!linesChecked && !isDeepStrictEqual(await storedTiers(store.db), config.TIER_LINES)) {
        log.info('the tier lines have changed; rebuilding');
        await startRebuild(store.db, { tiers: config.TIER_LINES });
      }
      linesChecked = true;
      const progress = await advanceRebuild(services);
      return progress ? { ...MORE, reason: `${describeProgress(progress)}.` } : IDLE;
    },
  };
}
