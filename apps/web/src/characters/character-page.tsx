import './character-page.css';
import type { Character, CharacterRow } from '@restat/contracts';
import type { ReactNode } from 'react';
import { Link, useLocation, useNavigate, useParams } from 'react-router';
import { hasNames, useCharacter } from '../api/queries.ts';
import { Portrait } from '../art/portrait.tsx';
import { Segments } from '../controls/choices.tsx';
import { Blank, Loaded } from '../controls/states.tsx';
import { Tile, Tiles } from '../controls/tiles.tsx';
import { useNote } from '../drawing/drawn.ts';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import { DeadEnd } from '../shell/dead-end.tsx';
import { characterFacts } from '../shell/previews.ts';
import { useTitle } from '../shell/title.ts';
import { ChoicePanels, FinalItems, SuggestedBuild } from './build-panels.tsx';
import { Cell, COLUMNS } from './columns.tsx';
import { GradeBadge, Interval } from './edge.tsx';
import { BestPlayers, ByTier, PerMinute, Trend } from './figure-panels.tsx';
import { characterPath, SampleFilters, SampleText, useSample } from './sample-filters.tsx';

export function CharacterPage(): ReactNode {
  const { characterCode = '', weaponCode = '' } = useParams();
  if (![characterCode, weaponCode].every((code) => /^\d{1,9}$/.test(code)))
    return <DeadEnd reason="not_found" />;
  return <Page characterCode={Number(characterCode)} weaponCode={Number(weaponCode)} />;
}

function Page(pick: { characterCode: number; weaponCode: number }): ReactNode {
  const { characterCode, weaponCode } = pick;
  const wording = useTranslation();
  const { t, catalog } = wording;
  const [names, navigate, sample] = [useNames(), useNavigate(), useSample()];
  const { search } = useLocation();
  const query = useCharacter(pick, sample);
  const played = query.data?.weapons.map((weapon) => weapon.weaponCode) ?? [];
  const weapons = [...new Set([...played, weaponCode])].sort((a, b) => a - b);
  useTitle(`${names.character(characterCode)} · ${names.weapon(weaponCode)}`);
  useNote({ facts: query.data && characterFacts(wording, query.data, sample.mode ?? 'ranked') });

  const isNamed = catalog?.characters[characterCode] && catalog.weapons[weaponCode];
  // Something that is too new to have a name still has a page, once it has been played.
  if (hasNames(catalog) && !isNamed && query.data?.figures === null)
    return <DeadEnd reason="not_found" />;
  return (
    <div className="page">
      <div className="page-heading character-heading">
        <Link className="muted" to={`/characters${search}`}>
          ‹ {t('characters.tierList')}
        </Link>
        <div className="row">
          <Portrait code={characterCode} />
          <h1>{names.character(characterCode)}</h1>
          {weapons.length === 1 ? (
            <b className="muted">{names.weapon(weaponCode)}</b>
          ) : (
            <Segments
              label={t('characters.slot.weapon')}
              value={String(weaponCode)}
              options={weapons.map((code) => ({ value: String(code), label: names.weapon(code) }))}
              onChange={(code) =>
                void navigate(characterPath({ characterCode, weaponCode: Number(code) }, search))
              }
            />
          )}
        </div>
      </div>
      <SampleFilters patches={query.data?.patches} />
      <Loaded query={query} height={640}>
        {(page) =>
          page.figures ? (
            <Body page={page} figures={page.figures} />
          ) : (
            <div className="card">
              <Blank title={t('characters.empty')} hint={t('characters.emptyHint')} />
            </div>
          )
        }
      </Loaded>
    </div>
  );
}

function Body({ page, figures }: { page: Character; figures: CharacterRow }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const ranked = figures.edge !== null;
  return (
    <>
      <Tiles label={t('profile.totals')}>
        {ranked && (
          <>
            <Tile
              label={t('characters.grade')}
              value={<GradeBadge grade={figures.grade} />}
              detail={
                figures.grade
                  ? figures.edgeChange !== null &&
                    t('characters.since', {
                      change: `${format.signedTenths(figures.edgeChange)} ±${format.tenths(figures.edgeChangeMargin)}`,
                      from: page.change?.from ?? '',
                    })
                  : t('characters.noGrade')
              }
            />
            <Tile
              label={t('characters.edge')}
              value={format.signedTenths(figures.edge)}
              detail={<Interval {...figures} />}
            />
          </>
        )}
        {(['pickRate', 'winRate', 'top3Rate', 'games'] as const)
          .filter((column) => figures[column] !== null)
          .map((column) => (
            <Tile
              key={column}
              label={t(COLUMNS[column].label)}
              value={<Cell row={figures} column={column} />}
            />
          ))}
      </Tiles>
      <SuggestedBuild builds={page.builds} characterCode={figures.characterCode} />
      <div className="character-panels">
        <ChoicePanels builds={page.builds} characterCode={figures.characterCode} />
        <PerMinute perMinute={page.perMinute} />
      </div>
      <FinalItems builds={page.builds} />
      <ByTier tiers={page.tiers} />
      <div className="character-panels">
        <Trend trend={page.trend} />
        {ranked && <BestPlayers players={page.players} />}
      </div>
      <small>
        <SampleText sample={page} />{' '}
        {ranked
          ? `${t('characters.edgeMeans')} ${t('characters.optionEdgeMeans')}`
          : t('characters.rankedOnly')}
      </small>
    </>
  );
}
