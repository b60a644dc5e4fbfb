import type { Character, CharacterOption } from '@restat/contracts';
import { Fragment, type ReactNode } from 'react';
import { Thing } from '../art/thing.tsx';
import { CopyField } from '../controls/copy-field.tsx';
import { Meter } from '../controls/meter.tsx';
import { Panel } from '../controls/panel.tsx';
import { Table } from '../controls/table.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { faintIfFew } from './columns.tsx';
import { EdgeFigure } from './edge.tsx';

type Builds = Character['builds'];
type Choice = Exclude<keyof Builds, 'finalItems'>;
type Options = (CharacterOption & { label: ReactNode })[];

const SLOTS = ['weapon', 'chest', 'head', 'arm', 'leg'] as const;

interface BuildProps {
  builds: Builds;
  characterCode: number;
}

/** The choices that have options, each option with how it is shown. */
function useChoices({ builds, characterCode }: BuildProps): [Choice, Options][] {
  const { t } = useTranslation();
  const labelled = <Option extends CharacterOption>(
    options: Option[],
    labelOf: (option: Option) => ReactNode,
  ): Options => options.map((option) => ({ ...option, label: labelOf(option) }));
  const choices: Record<Choice, Options> = {
    traits: labelled(builds.traits, ({ coreTrait, traits }) =>
      [coreTrait, ...traits].map((code, index) => <Thing key={index} kind="trait" code={code} />),
    ),
    firstItems: labelled(builds.firstItems, ({ items }) =>
      items.map((code, slot) => <Thing kind="item" key={slot} code={code} />),
    ),
    tacticalSkills: labelled(builds.tacticalSkills, ({ tacticalSkill }) => (
      <Thing kind="tacticalSkill" code={tacticalSkill} />
    )),
    skillOrders: labelled(builds.skillOrders, ({ priority }) =>
      [...priority].map((key, index) => (
        <Fragment key={key}>
          {index > 0 && '›'}
          <Thing kind="skill" code={characterCode} skillKey={key} />
        </Fragment>
      )),
    ),
    routes: labelled(builds.routes, ({ routeId }) => (
      <CopyField label={t('characters.routeId')} value={String(routeId)} />
    )),
  };
  return (Object.entries(choices) as [Choice, Options][]).filter(([, all]) => all.length > 0);
}

export function SuggestedBuild(props: BuildProps): ReactNode {
  const { t } = useTranslation();
  const choices = useChoices(props);
  if (choices.length === 0) return null;
  const hasEdges = choices.some(([, [first]]) => first?.edge !== null);
  return (
    <Panel
      title={t(hasEdges ? 'characters.suggested' : 'characters.mostPlayed')}
      note={hasEdges && t('characters.suggestedMeans')}
    >
      <dl className="panel-body suggested-build">
        {choices.map(([choice, options]) => (
          <div key={choice} data-choice={choice}>
            <dt>{t(`characters.choice.${choice}`)}</dt>
            <dd className="option">{options.find(({ recommended }) => recommended)?.label}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

export function ChoicePanels(props: BuildProps): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const notes: Partial<Record<Choice, string>> = {
    skillOrders: t('characters.skillOrderMeans'),
    routes: t('characters.routeMeans'),
  };
  return useChoices(props).map(([choice, options]) => {
    const hasEdges = options[0]?.edge !== null;
    return (
      <Panel key={choice} title={t(`characters.choice.${choice}`)} note={notes[choice]}>
        <Table
          className="compact option-table"
          data-choice={choice}
          rows={options}
          rowProps={(option) => ({
            ...faintIfFew(option),
            'data-suggested': hasEdges && option.recommended,
          })}
          columns={[
            {
              fill: true,
              cell: ({ label, recommended }) => (
                <div className="option">
                  {label}
                  {hasEdges && recommended && (
                    <span className="badge">{t('characters.suggestedOption')}</span>
                  )}
                </div>
              ),
            },
            {
              header: t('characters.share'),
              cell: ({ share, games }) => (
                <span className="stack">
                  {format.percent(share)}
                  <small>{t('gameCount', { count: games })}</small>
                </span>
              ),
            },
            hasEdges && { header: t('characters.edge'), cell: (one) => <EdgeFigure of={one} /> },
          ]}
        />
      </Panel>
    );
  });
}

export function FinalItems({ builds: { finalItems } }: { builds: Builds }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  if (finalItems.flat().length === 0) return null;
  return (
    <Panel title={t('characters.finalItems')} note={t('characters.finalItemsMeans')}>
      <div className="panel-body final-items">
        {SLOTS.map((name, slot) => (
          <div key={name}>
            <h3>{t(`characters.slot.${name}`)}</h3>
            <ol>
              {finalItems[slot]?.map(({ code, share }) => (
                <li key={code}>
                  <Thing kind="item" code={code} />
                  {format.percent(share)}
                  <Meter value={share} max={1} />
                </li>
              ))}
            </ol>
          </div>
        ))}
      </div>
    </Panel>
  );
}
