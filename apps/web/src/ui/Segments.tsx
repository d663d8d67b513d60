import { useId } from 'react'

interface Props<T> {
  label: string
  options: { value: T; label: string }[]
  value: T
  onChange: (value: T) => void
}

export function Segments<T extends string>({ label, options, value, onChange }: Props<T>) {
  const name = useId()
  return (
    <div role="radiogroup" aria-label={label} className="flex rounded-lg bg-hover p-0.5">
      {options.map((option) => (
        <label
          key={option.value}
          className="relative grow rounded-md px-2 py-1 text-center font-medium text-muted outline-accent has-checked:bg-page has-checked:text-ink has-checked:shadow-xs has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          {option.label}
        </label>
      ))}
    </div>
  )
}
