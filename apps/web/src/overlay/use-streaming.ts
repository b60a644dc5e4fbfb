import { useEffect, useState } from 'react';

declare global {
  interface Window {
    obsstudio?: {
      getStatus?: (callback: (status?: { streaming?: boolean } | null) => void) => void;
    };
  }
}

/** OBS may never call back, when the source has been denied access to it. */
const OBS_PATIENCE_MS = 2000;

/** True unless OBS says otherwise: its sources also run while the streamer is only setting up. */
export function useStreaming(): boolean {
  const [streaming, setStreaming] = useState(!window.obsstudio?.getStatus);

  useEffect(() => {
    const timer = setTimeout(() => setStreaming(true), OBS_PATIENCE_MS);
    function hear(value: boolean): void {
      clearTimeout(timer);
      setStreaming(value);
    }
    const listening = new AbortController();
    window.addEventListener('obsStreamingStarted', () => hear(true), { signal: listening.signal });
    window.addEventListener('obsStreamingStopped', () => hear(false), { signal: listening.signal });
    window.obsstudio?.getStatus?.((status) => hear(status?.streaming !== false));
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, []);

  return streaming;
}
