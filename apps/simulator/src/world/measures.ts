import type { Role } from '../catalog/characters.ts';
import type { Pick } from '../catalog/picks.ts';
import { mix, Random } from '../random.ts';

/** A player's totals for one game. */
export interface Measures {
  damage: number;
  damageTaken: number;
  /** Includes `teamHealing`. */
  healing: number;
  teamHealing: number;
  shielding: number;
  vision: number;
  hunts: number;
  monsterDamage: number;
  credits: number;
  crowdControlSeconds: number;
}

export interface Performance {
  personNumber: number;
  pick: Pick;
  rp: number;
  minutes: number;
  /** Kills and assists. */
  takedowns: number;
}

type Rates = [
  dealt: number,
  taken: number,
  healed: number,
  teamHealed: number,
  shielded: number,
  vision: number,
  hunts: number,
  control: number,
];

/** A minute, near the medians of recorded games. */
const RATES: Record<Role, Rates> = {
  Warrior: [720, 950, 850, 0, 110, 0.7, 2.4, 0.7],
  Tanker: [480, 1350, 1050, 25, 260, 0.85, 1.5, 1.6],
  Assasin: [800, 720, 650, 0, 40, 0.8, 2.6, 0.3],
  Marksman: [920, 560, 560, 0, 25, 0.65, 2.8, 0.1],
  Mage: [880, 580, 520, 0, 50, 0.7, 2.2, 0.5],
  Supporter: [400, 620, 600, 330, 300, 1.2, 1.2, 0.9],
};

/** Rates depend on the role, the character, the tier, the person's style and the day's luck. */
export function measuresOf(performance: Performance, random: Random): Measures {
  const { personNumber, pick, rp, minutes, takedowns } = performance;
  const [dealt, taken, healed, teamHealed, shielded, vision, hunts, control] =
    RATES[pick.character.role];
  const ofPick = new Random(mix(pick.index, 2));
  const ofPerson = new Random(mix(personNumber, -1));
  const tier = (Math.min(rp, 9000) - 4000) / 4000;
  const total = (rate: number, spread: number, tierSlope: number): number => {
    const lean = (ofPick.fraction() + ofPerson.fraction() - 1) * 1.2 + random.normal();
    return rate * minutes * (1 + tier * tierSlope) * Math.exp(lean * spread);
  };
  const fighting = 0.75 + Math.min(1, takedowns / minutes);
  const teamHealing = Math.round(total(teamHealed, 0.4, 0.15));
  // About a third of recorded rows have no shielding at all.
  const hasShield = shielded > 100 || mix(personNumber, pick.index) % 3 === 0;
  const hunted = total(hunts, 0.25, 0.2);
  return {
    damage: Math.round(total(dealt, 0.28, 0.15) * fighting),
    damageTaken: Math.round(total(taken, 0.28, 0.05)),
    healing: Math.round(total(healed, 0.3, 0.1)) + teamHealing,
    teamHealing,
    shielding: Math.round(total(shielded, 0.55, 0.1)) * Number(hasShield),
    vision: Math.round(total(vision, 0.4, 0.45)),
    hunts: Math.round(hunted),
    monsterDamage: Math.round(hunted * random.between(900, 1500)),
    credits: Math.round(total(44, 0.07, 0.06) + hunted * 3 + takedowns * 10),
    crowdControlSeconds: Math.round(total(control, 0.45, 0.1) * 30) / 30,
  };
}
