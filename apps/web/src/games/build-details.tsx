import type { GamePlayer } from '@restat/contracts';
import type { ReactNode } from 'react';
import { Thing } from '../art/thing.tsx';
import { CopyField } from '../controls/copy-field.tsx';
import { useGlossary } from '../language/glossary.ts';
import { useTranslation } from '../language/translation.ts';

const SKILL_KEYS = ['Q', 'W', 'E', 'R', 'T'];

export function BuildDetails({ player }: { player: GamePlayer }): ReactNode {
  const { t } = useTranslation();
  const { build, characterCode } = player;
  if (!build) return <small>{t('game.build.none')}</small>;
  const { coreTrait, infusions, tacticalSkill, skillOrder, routeId } = build;
  const traits = coreTrait === null ? build.traits : [coreTrait, ...build.traits];
  return (
    <section className="build-details">
      <h3>{t('game.build.title')}</h3>
      {traits.length > 0 && (
        <Part title={t('characters.choice.traits')}>
          {traits.map((code, index) => (
            <span key={index} data-core={code === coreTrait || undefined}>
              <Thing kind="trait" code={code} />
            </span>
          ))}
        </Part>
      )}
      {infusions.length > 0 && (
        <Part title={t('game.build.infusions')}>
          {infusions.map((code, index) => (
            <Thing key={index} kind="trait" code={code} />
          ))}
        </Part>
      )}
      {tacticalSkill !== null && (
        <Part title={t('thing.tacticalSkill')}>
          <Thing kind="tacticalSkill" code={tacticalSkill} />
        </Part>
      )}
      {skillOrder && (
        <Part title={t('characters.choice.skillOrders')}>
          <ol className="skill-order">
            {[...skillOrder].map((key, index) => (
              <li key={index} data-key={key}>
                {key}
              </li>
            ))}
          </ol>
          <SkillNames characterCode={characterCode} />
        </Part>
      )}
      {routeId !== null && <CopyField label={t('characters.routeId')} value={String(routeId)} />}
    </section>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="build-part" role="group" aria-label={title}>
      <small aria-hidden>{title}</small>
      {children}
    </div>
  );
}

function SkillNames({ characterCode }: { characterCode: number }): ReactNode {
  const skills = useGlossary().data?.skills;
  return SKILL_KEYS.map((key) => {
    const name = skills?.[`${characterCode}-${key}`];
    return (
      name && (
        <Thing
          key={key}
          kind="skill"
          code={characterCode}
          skillKey={key}
          label={`${key} · ${name}`}
        />
      )
    );
  });
}
