import './art.css';
import { type ReactNode, useState } from 'react';
import { useSite } from '../api/queries.ts';

interface ArtworkProps {
  kind: 'character' | 'weapon' | 'item' | 'tier';
  code: number | string;
  /** The placeholder. */
  children?: ReactNode;
}

/** The operator's image, if there is a template and the image exists. */
export function Artwork({ kind, code, children }: ArtworkProps): ReactNode {
  const template = useSite()?.imageUrlTemplate;
  const url = template?.replaceAll('{kind}', kind).replaceAll('{code}', String(code));
  const [missingUrl, setMissingUrl] = useState<string>();
  if (!url || url === missingUrl) return children;
  return (
    <img
      className={`artwork artwork-${kind}`}
      src={url}
      alt=""
      loading="lazy"
      referrerPolicy="no-referrer"
      onError={() => setMissingUrl(url)}
    />
  );
}
