interface Props {
  label: string
  state: boolean | 'mixed'
  onChange: (on: boolean) => void
}

/** The cell that selects a row, or several. */
export function Tick({ label, state, onChange }: Props) {
  return (
    <td className="w-9 shrink-0 p-0">
      <label title={label} className="flex h-8 cursor-pointer items-center pr-1.5 pl-3.5">
        <input
          ref={(box) => {
            if (box) Object.assign(box, { indeterminate: state === 'mixed' })
          }}
          type="checkbox"
          aria-label={label}
          className="size-4"
          checked={state === true}
          onChange={({ target }) => onChange(target.checked)}
        />
      </label>
    </td>
  )
}
