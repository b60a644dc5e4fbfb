import { useEffect } from 'react';

export function useTitle(subject: string): void {
  useEffect(() => {
    document.title = `${subject} · Restat`;
  }, [subject]);
}
