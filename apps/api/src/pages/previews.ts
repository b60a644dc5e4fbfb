import { playerPath, profileFilter, type Standing } from '@restat/contracts';
import { type Language, type Translate, tierLabel } from '@restat/languages';
import { translator } from '@restat/languages/translator';
import type { Names } from '@restat/stats';
import type { Api } from '../api.ts';
import { readId, readNickname } from '../http/parameters.ts';
import { ProblemError } from '../http/problem.ts';
import { type Visit, within } from './visit.ts';

/** What a shared link shows. Facts that are missing are left out. */
export interface Preview {
  title: string;
  facts?: (string | false | null | undefined)[];
}

/** Throws the API's own problem if the page's subject does not exist. */
export type Previewer = (visit: Visit, api: Api) => Promise<Preview>;

const NAMED_AT_MOST = 3;
const INSIGHTS_MS = 200;

export function titled(
  title: 'shell.tagline' | `${'leaderboard' | 'about'}.title` | 'characters.tierList',
): Previewer {
  return ({ language }) => Promise.resolve({ title: translator(language)(title) });
}

export const profilePreview: Previewer = async (visit, { documents }) => {
  const { language } = visit;
  const { params, url } = visit.exchange.request;
  const path = `/api${playerPath(readNickname(params.nickname))}`;
  const query = profileFilter(new URL(url, 'http://site').searchParams);
  const [profile, { totals }] = await Promise.all([
    visit.carry('profile', path),
    visit.carry('summary', `${path}/summary`, query),
    visit.carry('games', `${path}/games`, query),
    // These may need slow queries, for which the games must not wait.
    within(INSIGHTS_MS, visit.carry('insights', `${path}/insights`, query)).catch(() => {}),
  ]);

  const { standing } = profile;
  const { season: seasonId, mode } = query.scope ? profile.opening : query;
  const season = documents.get('seasons')?.find(({ id }) => id === seasonId);
  const t = translator(language);
  return {
    title: profile.nickname,
    facts: [
      standing && !standing.seasonOver && standingText(standing, language),
      season && t(season.preseason ? 'preseason' : 'season', { number: season.number }),
      mode && t(`mode.${mode}`),
      namesIn(documents, language)?.characters[query.character ?? -1],
      `${t('gameCount', { count: totals.games })}, ${t('winCount', { count: totals.wins })}`,
    ],
  };
};

export const gamePreview: Previewer = async (visit, { documents }) => {
  const { language } = visit;
  const t = translator(language);
  const { gameId, mode, startedAt, teams } = await visit.read('game');
  const characters = namesIn(documents, language)?.characters;
  // Until the lobby is fetched, the best team that is known may not be the winner.
  const best = teams[0]!;
  const names = best.players
    .flatMap(({ nickname, characterCode }) => nickname ?? characters?.[characterCode] ?? [])
    .join(', ');
  return {
    title: t('game.title', { gameId }),
    facts: [
      t(`mode.${mode}`),
      startedAt.slice(0, 10),
      names && resultText(t, names, best.placement, mode === 'cobalt'),
      t('preview.kills', { count: Math.max(...best.players.map(({ teamKills }) => teamKills)) }),
    ],
  };
};

function resultText(t: Translate, names: string, placement: number, duel: boolean): string {
  if (placement === 1) return t('preview.winners', { names });
  return duel ? t('preview.lost', { names }) : t('preview.placed', { names, placement });
}

export const characterPreview: Previewer = async (visit, { documents }) => {
  const { language } = visit;
  const t = translator(language);
  const { params } = visit.exchange.request;
  const [characterCode, weaponCode] = [readId(params.characterCode), readId(params.weaponCode)];
  const { patch, characters } = await visit.read('characters', { patch: 'latest' });
  const row = characters.find(
    (one) => one.characterCode === characterCode && one.weaponCode === weaponCode,
  );
  const names = namesIn(documents, language);
  const [character, weapon] = [names?.characters[characterCode], names?.weapons[weaponCode]];
  if (!row && names && !(character && weapon)) throw new ProblemError('not_found');

  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return {
    title: character && weapon ? `${character} · ${weapon}` : t('characters.tierList'),
    facts: row && [
      row.grade && t('preview.grade', { grade: row.grade }),
      t('preview.winRate', { share: percent(row.winRate) }),
      t('preview.pickRate', { share: percent(row.pickRate) }),
      t('mode.ranked'),
      patch && t('characters.patch', { name: patch }),
      t('gameCount', { count: row.games }),
    ],
  };
};

export const groupPreview: Previewer = async (visit) => {
  const { language } = visit;
  const { name, members } = await visit.read('group');
  return {
    title: name,
    facts: [
      translator(language)('group.members', { count: members.length }),
      ...members
        .slice(0, NAMED_AT_MOST)
        .map(
          ({ nickname, standing }) =>
            standing && `${nickname}: ${standingText(standing, language)}`,
        ),
    ],
  };
};

function standingText({ tier, rp }: Standing, language: Language): string {
  return `${tierLabel(tier, translator(language))}, ${rp.toLocaleString(language)} RP`;
}

function namesIn(documents: Api['documents'], language: Language): Names | undefined {
  return documents.get(`names:${documents.namesLanguage(language)}`);
}
