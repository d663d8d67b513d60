import { Search } from 'lucide-react'
import { type ComponentProps, useState } from 'react'

export function SearchInput({ label, ...rest }: ComponentProps<'input'> & { label: string }) {
  return (
    <>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        maxLength={1000}
        className="control pl-8"
        {...rest}
      />
    </>
  )
}

export function SearchBox({
  label,
  value,
  onChange,
}: {
  label: string
  value: string
  onChange: (value: string) => void
}) {
  // The address follows a keystroke a moment later, which would move the caret or drop letters.
  const [typing, setTyping] = useState<string>()
  return (
    <div className="relative w-full max-w-80">
      <SearchInput
        label={label}
        value={typing ?? value}
        onBlur={() => setTyping(undefined)}
        onChange={({ target }) => {
          setTyping(target.value)
          onChange(target.value)
        }}
      />
    </div>
  )
}
