import { LRUCache } from 'lru-cache';

/** Says when a kept value has gone stale. With neither `version` nor `keptMs`, it never does. */
export interface Keeping<T> {
  /** The versions of all that the value is derived from. It is loaded again when they differ. */
  version?: unknown;
  /** For a value that also depends on data without a version, such as the rollups. 0 does not keep it. */
  keptMs?: number | ((value: T) => number);
  /** For a slow load: until the value is this old, it is still given while the next one loads. */
  standInMs?: (value: T) => number;
  /** Roughly what it takes in memory, if that is more than a few hundred bytes. */
  bytes?: (value: T) => number;
}

interface Entry {
  version: string;
  value: Promise<unknown>;
  /** Infinity while it loads. */
  staleAt: number;
  standsInUntil: number;
  /** The stale entry that is given while this one loads. */
  standIn?: Entry;
}

const ENTRY_BYTES = 600;

/**
 * A process's memory of what it has derived from stored data. A key holds one value, callers who ask
 * while it loads share the load, and what was used least recently gives way.
 *
 *     cache.get(['games', id], { version: gamesVersion }, () => loadGames(id));
 */
export class Cache {
  readonly #entries: LRUCache<string, Entry>;

  constructor(maxBytes: number) {
    this.#entries = new LRUCache({ maxSize: maxBytes });
  }

  get<T>(name: unknown[], keeping: Keeping<T>, load: () => T | Promise<T>): Promise<T> {
    const [key, version] = [JSON.stringify(name), JSON.stringify(keeping.version ?? null)];
    const kept = this.#entries.get(key);
    const same = kept?.version === version ? kept : undefined;
    const entry =
      same && Date.now() < same.staleAt ? same : this.#load(key, version, keeping, load, same);
    const { standIn } = entry;
    return (standIn && Date.now() < standIn.standsInUntil ? standIn : entry).value as Promise<T>;
  }

  forget(name: unknown[]): void {
    this.#entries.delete(JSON.stringify(name));
  }

  #load<T>(
    key: string,
    version: string,
    keeping: Keeping<T>,
    load: () => T | Promise<T>,
    standIn?: Entry,
  ): Entry {
    const { keptMs = Infinity, standInMs, bytes } = keeping;
    const value = (async (): Promise<T> => load())();
    const entry: Entry = { version, value, staleAt: Infinity, standsInUntil: 0, standIn };
    const size = ENTRY_BYTES + 2 * (key.length + version.length);
    this.#entries.set(key, entry, { size });

    /** Takes the loading entry away, unless a newer version has taken its place. */
    const end = (): boolean => this.#entries.peek(key) === entry && this.#entries.delete(key);
    value.then((loaded) => {
      const ms = typeof keptMs === 'number' ? keptMs : keptMs(loaded);
      if (!end() || ms <= 0) return;
      const times = {
        staleAt: Date.now() + ms,
        standsInUntil: Date.now() + (standInMs?.(loaded) ?? 0),
      };
      this.#entries.set(
        key,
        { version, value, ...times },
        { size: size + Math.ceil(bytes?.(loaded) ?? 0) },
      );
    }, end);
    return entry;
  }
}
