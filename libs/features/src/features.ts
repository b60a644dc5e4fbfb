import { archivesFeature } from '@restat/archives';
import { catalogFeature } from '@restat/catalog';
import { censusFeature } from '@restat/census';
import { erasureFeature } from '@restat/erasure';
import { figuresFeature } from '@restat/figures';
import { groupsFeature } from '@restat/groups';
import { leaderboardsFeature } from '@restat/leaderboards';
import { liveFeature } from '@restat/live';
import { matchesFeature } from '@restat/matches';
import { playersFeature } from '@restat/players';
import { renewalsFeature } from '@restat/renewals';
import { type Feature, workFeature } from '@restat/work';

/** Every role takes the parts that it runs from this list. A feature comes after those whose tables it refers to. */
export const FEATURES: readonly Feature[] = [
  workFeature,
  erasureFeature,
  playersFeature,
  matchesFeature,
  catalogFeature,
  figuresFeature,
  renewalsFeature,
  censusFeature,
  archivesFeature,
  groupsFeature,
  liveFeature,
  leaderboardsFeature,
];
