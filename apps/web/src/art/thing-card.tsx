import { isInfusion } from '@restat/stats';
import type { ReactNode } from 'react';
import { Loaded } from '../controls/states.tsx';
import { useGlossary } from '../language/glossary.ts';
import { useLanguage, useTranslation } from '../language/translation.ts';
import { GRADES, type ThingKey } from './thing.tsx';

export function ThingCard({ thing, name }: { thing: ThingKey; name: string }): ReactNode {
  const { t } = useTranslation();
  if (thing.kind === 'skill') return <SkillCard code={thing.code} skillKey={thing.skillKey} />;
  const grade = thing.kind === 'item' ? GRADES[(thing.grade ?? 0) - 1] : undefined;
  const kind = thing.kind === 'trait' && isInfusion(thing.code) ? 'infusion' : thing.kind;
  return (
    <>
      <b>{name}</b>
      <small>{grade ? t(`grade.${grade}`) : t(`thing.${kind}`)}</small>
      {thing.kind === 'item' && <ItemStats code={thing.code} />}
    </>
  );
}

function SkillCard({ code, skillKey }: { code: number; skillKey: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Loaded query={useGlossary()} height={20}>
        {({ skills }) => <b>{skills[`${code}-${skillKey}`]}</b>}
      </Loaded>
      <small>{t('thing.skill', { key: skillKey })}</small>
    </>
  );
}

function ItemStats({ code }: { code: number }): ReactNode {
  const { t } = useTranslation();
  const language = useLanguage();
  return (
    <Loaded query={useGlossary()} height={60}>
      {({ itemStats }) => {
        const stats = itemStats[code];
        if (!stats?.length) return <small>{t('thing.noStats')}</small>;
        return (
          <>
            <dl>
              {stats.map(({ name, amount, fraction }, index) => (
                <div key={index}>
                  <dt>{name}</dt>
                  <dd>
                    {amount.toLocaleString(language, {
                      style: fraction ? 'percent' : 'decimal',
                      signDisplay: 'always',
                      maximumFractionDigits: 2,
                    })}
                  </dd>
                </div>
              ))}
            </dl>
            <small>{t('thing.currentPatch')}</small>
          </>
        );
      }}
    </Loaded>
  );
}
