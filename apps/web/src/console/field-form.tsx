import { type ReactNode, useId } from 'react';

interface FieldFormProps {
  label: string;
  action: string;
  secret?: boolean;
  busy?: boolean;
  error?: string;
  onSubmit: (value: string) => void;
}

/** One field and its button. */
export function FieldForm({
  label,
  action,
  secret,
  busy,
  error,
  onSubmit,
}: FieldFormProps): ReactNode {
  const id = useId();
  return (
    <form
      className="field"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(String(new FormData(event.currentTarget).get('value')).trim());
      }}
    >
      <label htmlFor={id}>{label}</label>
      <div className="row">
        <input
          id={id}
          className="input"
          name="value"
          type={secret ? 'password' : 'text'}
          required
          // A token must fit a header, and a nickname a path, where dots alone mean a folder.
          pattern={secret ? '[ -~]+' : '.*[^\\s.].*'}
          autoComplete="off"
        />
        <button className="button" disabled={busy}>
          {action}
        </button>
      </div>
      {error && (
        <p className="bad" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}
