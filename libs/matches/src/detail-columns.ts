import type { DetailColumns } from '@restat/db';
import { readDetail, type WireRow } from '@restat/eternal-return';
import { choicesOf, MEASURE_NAMES } from '@restat/stats';

export function detailColumns(row: WireRow): DetailColumns {
  const detail = readDetail(row);
  return {
    patch_season: detail.version.season,
    patch_major: detail.version.major ?? -1,
    rp_earned: detail.rp?.earned ?? null,
    choices: choicesOf(detail),
    measures: MEASURE_NAMES.map((name) => detail.measures[name]),
  };
}
