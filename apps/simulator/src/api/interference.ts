import type { CallKind, Subject } from './routes.ts';

export type Fault =
  'http500' | 'html' | 'hang' | 'halfBody' | 'reset' | 'throttle' | 'forbidden' | 'huge';

/** Matches the calls that agree with every field given. */
export interface CallFilter {
  kind?: CallKind;
  nickname?: string;
  gameId?: number;
  language?: string;
  /** `'any'` matches every page but the first. */
  next?: number | 'any';
}

export interface FaultRule extends CallFilter {
  fault: Fault;
  /** 1 unless given; may be Infinity. */
  times?: number;
}

export interface Gate {
  /** Resolves when the first matching call is parked. */
  arrived: Promise<void>;
  release: () => void;
}

interface Hold {
  filter: CallFilter;
  arrive: () => void;
  released: Promise<void>;
}

function matches({ next, ...filter }: CallFilter, subject: Subject): boolean {
  return (
    (['kind', 'nickname', 'gameId', 'language'] as const).every(
      (field) => filter[field] === undefined || filter[field] === subject[field],
    ) &&
    (next === undefined || (next === 'any' ? subject.next !== undefined : next === subject.next))
  );
}

function signal(): [fired: Promise<void>, fire: () => void] {
  let fire!: () => void;
  const fired = new Promise<void>((resolve) => (fire = resolve));
  return [fired, fire];
}

/** The faults and holds that a test has arranged. */
export class Interference {
  private rules: (FaultRule & { times: number })[] = [];
  private readonly holds = new Set<Hold>();

  fail(rule: FaultRule): void {
    const times = rule.times ?? 1;
    if (times > 0) this.rules.push({ ...rule, times });
  }

  clearFaults(): void {
    this.rules = [];
  }

  hold(filter: CallFilter): Gate {
    const [arrived, arrive] = signal();
    const [released, open] = signal();
    const hold = { filter, arrive, released };
    this.holds.add(hold);
    const release = (): void => {
      this.holds.delete(hold);
      open();
    };
    return { arrived, release };
  }

  async passHolds(subject: Subject): Promise<void> {
    for (const hold of this.holds) {
      if (!matches(hold.filter, subject)) continue;
      hold.arrive();
      await hold.released;
    }
  }

  takeFault(subject: Subject): Fault | undefined {
    const rule = this.rules.find((candidate) => matches(candidate, subject));
    if (rule && --rule.times <= 0) this.rules.splice(this.rules.indexOf(rule), 1);
    return rule?.fault;
  }
}
