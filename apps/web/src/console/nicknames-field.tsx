import { readingsOf } from '@restat/contracts/nickname-list';
import { type ReactNode, useId, useState } from 'react';

const SAMPLE_NAMES = 3;

/**
 * A box for a pasted list. It shows the nicknames that it read, and asks when the text can be read
 * in several ways. The form gets them as its `nickname` values, and cannot be sent without them.
 */
export function NicknamesField({ members }: { members: string[] }): ReactNode {
  const id = useId();
  const [text, setText] = useState(members.join('\n'));
  const [chosen, setChosen] = useState<string>();
  const readings = readingsOf(text, members);
  const reading =
    readings.length === 1 ? readings[0] : readings.find(({ label }) => label === chosen);
  const fault = reading && 'fault' in reading ? reading.fault : '';
  const nicknames = reading && 'nicknames' in reading ? reading.nicknames : undefined;
  const removed = members.filter((nickname) => nicknames && !nicknames.includes(nickname));
  return (
    <>
      <label>
        Nicknames
        <textarea
          ref={(box) => box?.setCustomValidity(fault)}
          className="input"
          rows={6}
          spellCheck={false}
          placeholder="Up to 200: a list, or cells from a spreadsheet"
          aria-describedby={id}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </label>
      {readings.length > 1 && (
        <fieldset className="group-form-readings">
          <legend>Which are the nicknames?</legend>
          {readings.map((one) => (
            <label key={one.label}>
              <input
                type="radio"
                name="reading"
                required
                checked={one === reading}
                onChange={() => setChosen(one.label)}
              />
              <span>
                {one.label}{' '}
                <small>{'nicknames' in one ? sampleOf(one.nicknames) : one.fault}</small>
              </span>
            </label>
          ))}
        </fieldset>
      )}
      <div
        id={id}
        className="group-form-read"
        role="status"
        tabIndex={0}
        hidden={!reading || (text === '' && removed.length === 0)}
      >
        {fault && <p className="bad">{fault}.</p>}
        {removed.length > 0 && <p className="bad">Saving removes {removed.join(', ')}.</p>}
        {nicknames && nicknames.length > 0 && (
          <p>
            <b>{nicknames.length === 1 ? '1 nickname' : `${nicknames.length} nicknames`}:</b>{' '}
            {nicknames.join(', ')}
          </p>
        )}
      </div>
      {nicknames?.map((nickname) => (
        <input key={nickname} type="hidden" name="nickname" value={nickname} />
      ))}
    </>
  );
}

function sampleOf(nicknames: string[]): string {
  return (
    nicknames.slice(0, SAMPLE_NAMES).join(', ') + (nicknames.length > SAMPLE_NAMES ? ', …' : '')
  );
}
