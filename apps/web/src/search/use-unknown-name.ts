import { useQueryClient } from '@tanstack/react-query';
import { useCallback, useSyncExternalStore } from 'react';
import { useMatch } from 'react-router';

/** The name in the address, for as long as its page has found no such player. Otherwise empty. */
export function useUnknownName(): string {
  const nickname = useMatch('/players/:nickname')?.params.nickname ?? '';
  const cache = useQueryClient().getQueryCache();
  const subscribe = useCallback((notify: () => void) => cache.subscribe(notify), [cache]);
  function read(): string {
    const state = cache.find({ queryKey: ['player', nickname, ''], exact: false })?.state;
    return state && state.errorUpdateCount > 0 && !state.data ? nickname : '';
  }
  return useSyncExternalStore(subscribe, read, read);
}
