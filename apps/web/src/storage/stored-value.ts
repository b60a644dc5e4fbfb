import { useSyncExternalStore } from 'react';

export interface StoredValue<Value> {
  /** What the server draws, since it cannot know the value. */
  initial: Value;
  get: () => Value;
  set: (value: Value) => void;
  subscribe: (listener: () => void) => () => void;
}

/** A value kept in the browser and shared by its tabs. Where storage is blocked, it lasts the page. */
export function storedValue<Value>(
  name: string,
  initial: Value,
  area: 'localStorage' | 'sessionStorage' = 'localStorage',
): StoredValue<Value> {
  const key = `restat:${name}`;
  const listeners = new Set<() => void>();
  let current = read();

  function read(): Value {
    try {
      return JSON.parse(window[area].getItem(key) ?? 'null') ?? initial;
    } catch {
      // Blocked, or this is the server.
      return initial;
    }
  }

  function announce(value: Value): void {
    current = value;
    for (const listener of listeners) listener();
  }

  globalThis.addEventListener?.('storage', (event) => {
    if (event.key === key) announce(read());
  });

  return {
    initial,
    get: () => current,
    set(value) {
      announce(value);
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {
        // Blocked or full.
      }
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStored<Value>(stored: StoredValue<Value>): Value {
  return useSyncExternalStore(stored.subscribe, stored.get, () => stored.initial);
}
