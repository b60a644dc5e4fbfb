import type { ReactNode } from 'react';
import { useUrlParameters } from '../storage/url-parameters.ts';

interface BoardFormProps {
  className?: string;
  onSubmit?: () => void;
  children: ReactNode;
}

/** Without script, it leads to the same board with the form's fields in the address. */
export function BoardForm({ className, onSubmit, children }: BoardFormProps): ReactNode {
  const { text } = useUrlParameters();
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.();
      }}
    >
      {['season', 'server'].filter(text).map((name) => (
        <input key={name} type="hidden" name={name} value={text(name)} />
      ))}
      {children}
    </form>
  );
}
