import type { Character, GameDetail, Group, Profile, Standing } from '@restat/contracts';
import type { GameFilter, Mode, Totals } from '@restat/stats';
import type { Notes } from '../drawing/drawn.ts';
import type { Wording } from '../language/translation.ts';

/* What a shared link shows under its title. Facts that are missing are left out. */

type Facts = Notes['facts'];

const NAMED_AT_MOST = 3;

export function profileFacts(
  wording: Wording,
  { standing }: Profile,
  { season, mode, character }: GameFilter,
  totals: Totals | undefined,
): Facts {
  const { t, names } = wording;
  return [
    standing && !standing.seasonOver && standingText(wording, standing),
    season !== undefined && names.season(season),
    mode && t(`mode.${mode}`),
    character !== undefined && names.character(character),
    totals &&
      `${t('gameCount', { count: totals.games })}, ${t('winCount', { count: totals.wins })}`,
  ];
}

export function gameFacts(wording: Wording, { mode, startedAt, teams }: GameDetail): Facts {
  const { t } = wording;
  // Until the lobby is fetched, the best team that is known may not be the winner.
  const { players, placement } = teams[0]!;
  const names = players
    .map(({ nickname, characterCode }) => nickname ?? wording.names.character(characterCode))
    .join(', ');
  const result = placement === 1 ? 'winners' : mode === 'cobalt' ? 'lost' : 'placed';
  return [
    t(`mode.${mode}`),
    startedAt.slice(0, 10),
    t(`preview.${result}`, { names, placement }),
    t('preview.kills', { count: Math.max(...players.map(({ teamKills }) => teamKills)) }),
  ];
}

export function characterFacts(
  { t, format }: Wording,
  { figures, patch }: Character,
  mode: Mode,
): Facts {
  if (!figures) return undefined;
  return [
    figures.grade && t('preview.grade', { grade: figures.grade }),
    t('preview.winRate', { share: format.percent(figures.winRate) }),
    t('preview.pickRate', { share: format.percent(figures.pickRate) }),
    t(`mode.${mode}`),
    patch && t('characters.patch', { name: patch }),
    t('gameCount', { count: figures.games }),
  ];
}

export function groupFacts(wording: Wording, { members }: Group): Facts {
  const best = members
    .slice(0, NAMED_AT_MOST)
    .map(({ nickname, standing }) => standing && `${nickname}: ${standingText(wording, standing)}`);
  return [wording.t('group.members', { count: members.length }), ...best];
}

function standingText({ names, format }: Wording, { tier, rp }: Standing): string {
  return `${names.tier(tier)}, ${format.whole(rp)} RP`;
}
