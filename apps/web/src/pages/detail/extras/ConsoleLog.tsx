import { useQuery } from '@tanstack/react-query'
import { useLayoutEffect, useRef, useState } from 'react'

import { consoleLogQuery } from '../../../api/queries.ts'
import { useScope } from '../../../hooks/use-scope.ts'
import { Button } from '../../../ui/Button.tsx'
import { QueryProblem } from '../../../ui/Notice.tsx'
import { Skeleton } from '../../../ui/Skeleton.tsx'
import { count } from '../../../util/words.ts'
import { SearchBox } from '../../list/SearchBox.tsx'
import { linesOf } from './log-lines.ts'

const [FIRST_LINES, MOST_LINES] = [1000, 20_000]

export function ConsoleLog({ kind, id }: { kind: string; id: string }) {
  const { scope } = useScope()
  const [follow, setFollow] = useState(true)
  const [search, setSearch] = useState('')
  const [wanted, setWanted] = useState(FIRST_LINES)
  const query = useQuery(consoleLogQuery({ ...scope, kind, id }, wanted, follow))
  const view = useRef<HTMLPreElement>(null)

  const all = linesOf(query.data?.output ?? '')
  const needle = search.trim().toLowerCase()
  const shown = all.filter((line) => line.toLowerCase().includes(needle))
  const text = shown.join('\n')
  useLayoutEffect(() => {
    if (follow && text) view.current?.scrollTo({ top: view.current.scrollHeight })
  }, [follow, text])

  return (
    <div className="space-y-3 px-4 pt-1 pb-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <SearchBox label="Search the log" value={search} onChange={setSearch} />
        <span role={needle ? 'status' : undefined} className="mr-auto text-muted tabular-nums">
          {query.data &&
            `${needle && `${shown.length.toLocaleString('en')} of `}${count(all.length, 'line')}`}
        </span>
        {all.length >= wanted && wanted < MOST_LINES && (
          <Button size="small" onClick={() => setWanted(MOST_LINES)}>
            Load older lines
          </Button>
        )}
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            className="size-4"
            checked={follow}
            onChange={({ target }) => setFollow(target.checked)}
          />
          Follow
        </label>
      </div>
      {query.isError && <QueryProblem query={query} />}
      {query.isPending && <Skeleton />}
      {query.data && (
        <pre
          ref={view}
          role="log"
          aria-live="off"
          aria-label="Console log"
          // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A long log must scroll by keyboard.
          tabIndex={0}
          className="code max-h-96 overflow-y-auto rounded-md border bg-sunken p-3 leading-5 wrap-anywhere whitespace-pre-wrap"
        >
          {text || <span className="text-muted">{needle ? 'No line matches.' : 'The log is empty.'}</span>}
        </pre>
      )}
    </div>
  )
}
