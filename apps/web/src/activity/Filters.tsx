import { allKinds, capitalize, OPERATION_STATUSES } from '@sextant/resources'

import type { ActivitySearch } from '../links.ts'
import { SearchBox } from '../pages/list/SearchBox.tsx'

const KINDS = allKinds.filter(({ managed }) => managed)

interface Props {
  search: ActivitySearch
  /** The names of the users to choose from. */
  authors: string[]
  onChange: (search: ActivitySearch) => void
}

export function Filters({ search, authors, onChange }: Props) {
  const bind = (key: keyof ActivitySearch) => ({
    onChange: ({ target }: { target: { value: string } }) => onChange({ [key]: target.value || undefined }),
  })
  const choices = [
    {
      key: 'kind',
      label: 'Kind',
      any: 'Any kind',
      options: KINDS.map(({ name, plural }) => [name, capitalize(plural)]),
    },
    {
      key: 'status',
      label: 'Status',
      any: 'Any status',
      options: OPERATION_STATUSES.map((each) => [each, capitalize(each)]),
    },
    { key: 'author', label: 'User', any: 'Any user', options: authors.map((each) => [each, each]) },
  ] as const
  return (
    <search aria-label="Filters" className="flex flex-wrap gap-2">
      <div className="min-w-44 grow max-sm:w-full max-sm:*:max-w-none sm:basis-0">
        <SearchBox
          label="Search activity"
          value={search.q ?? ''}
          onChange={(q) => onChange({ q: q || undefined })}
        />
      </div>
      {choices.map(({ key, label, any, options }) => (
        <select
          key={key}
          aria-label={label}
          className="control basis-24 max-sm:grow max-sm:px-1 sm:basis-32"
          value={search[key] ?? ''}
          {...bind(key)}
        >
          <option value="">{any}</option>
          {options.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      ))}
      <div className="flex min-w-0 gap-2 max-sm:w-full">
        {(['since', 'until'] as const).map((key) => (
          <label key={key} className="flex min-w-0 grow items-center gap-1.5">
            <span className="text-muted">{key === 'since' ? 'From' : 'To'}</span>
            {/* Not controlled: writing the value back would interrupt the typing of a year. */}
            <input
              type="date"
              max="9999-12-31"
              className="control"
              defaultValue={search[key]}
              {...bind(key)}
            />
          </label>
        ))}
      </div>
    </search>
  )
}
