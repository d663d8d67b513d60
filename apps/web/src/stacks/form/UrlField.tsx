import { useMutation } from '@tanstack/react-query'

import { call, problemOf } from '../../api/client.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { Button } from '../../ui/Button.tsx'
import { Labelled } from '../../ui/Labelled.tsx'
import { withFile } from './draft.ts'
import { checkUrl, type StackReader } from './read.ts'
import type { Editing } from './use-draft.ts'

export function UrlField({
  draft,
  change,
  reader,
  error,
}: Editing & { reader: StackReader; error?: string }) {
  const { scope } = useScope()
  const url = draft.url.trim()
  const reading = useMutation({
    gcTime: 0,
    mutationFn: async () => {
      const flaw = checkUrl(url)
      if (flaw) throw new Error(flaw)
      const body = { templateOpts: {}, ...reader.survey(draft).source }
      const form = await call('readStackParameters', scope, { body })
      change((now) => (now.url.trim() === url ? { ...now, fetched: { url, form } } : now))
    },
  })
  const problem = reading.error && problemOf(reading.error)
  const text = url === reader.start.draft.url ? reader.resource?.outputs.fetchedTemplate : undefined

  function setRefetch(refetch: boolean) {
    change((now) => ({ ...now, refetch, fetched: reader.start.draft.fetched }))
    if (refetch) reading.mutate()
  }

  return (
    <>
      <Labelled
        label="Template URL"
        help="Heat fetches it, so it must be in Heat’s reach. Files that it names by a relative path are not fetched."
        error={
          problem ? (problem.errors?.[0]?.message ?? problem.detail) : reading.isPending ? undefined : error
        }
      >
        {(control) => (
          <div className="flex gap-2">
            <input
              {...control}
              inputMode="url"
              autoComplete="off"
              spellCheck={false}
              placeholder="https://"
              className="control"
              value={draft.url}
              onChange={({ target: { value } }) => {
                reading.reset()
                change((now) => ({ ...now, url: value }), true)
              }}
              // Not while it is typed: Heat would call every address on the way.
              onBlur={() => url && url !== draft.fetched?.url && reading.isIdle && reading.mutate()}
              onKeyDown={(event) => {
                if (event.key !== 'Enter') return
                event.preventDefault()
                reading.mutate()
              }}
            />
            {typeof text !== 'string' && (
              <Button busy={reading.isPending} onClick={() => reading.mutate()}>
                {reading.isPending ? 'Reading…' : 'Read parameters'}
              </Button>
            )}
          </div>
        )}
      </Labelled>
      {typeof text === 'string' && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <label className="flex items-center gap-2">
            <input
              type="checkbox"
              className="size-4"
              checked={draft.refetch ?? false}
              onChange={({ target }) => setRefetch(target.checked)}
            />
            Fetch it again
          </label>
          <Button
            size="small"
            onClick={() => change((now) => ({ ...withFile(now, { path: now.root, text }), mode: 'text' }))}
          >
            Edit what Heat fetched
          </Button>
        </div>
      )}
    </>
  )
}
