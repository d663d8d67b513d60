import { Plus } from 'lucide-react'
import { useRef, useState } from 'react'
import { useFormContext, useFormState } from 'react-hook-form'

import { Button } from '../../ui/Button.tsx'
import { Segments } from '../../ui/Segments.tsx'
import { cx } from '../../util/cx.ts'
import {
  type Arrival,
  type Draft,
  ENVIRONMENT,
  fileAt,
  labelOf,
  suggestName,
  ticked,
  withArrival,
  withFile,
} from './draft.ts'
import { DropZone, LIMITS_TEXT } from './DropZone.tsx'
import { FileList } from './FileList.tsx'
import { Findings } from './Findings.tsx'
import { OpenFile } from './OpenFile.tsx'
import type { StackReader, StackValues } from './read.ts'
import { UrlField } from './UrlField.tsx'
import type { Editing } from './use-draft.ts'

const MODES: { value: Draft['mode']; label: string }[] = [
  { value: 'text', label: 'Text or files' },
  { value: 'url', label: 'URL' },
]

function hintFor(draft: Draft): string {
  if (draft.mode === 'url') return 'Drop environment files here, if it needs any.'
  return fileAt(draft, draft.root)?.text
    ? 'Drop a folder to replace these files, or single files to add them.'
    : 'Drop a template or its whole folder here, or paste one below.'
}

export function TemplateField({ reader, ...editing }: Editing & { reader: StackReader }) {
  const { draft, survey, change } = editing
  const { getValues, setValue, clearErrors } = useFormContext<StackValues>()
  const { errors } = useFormState<StackValues>()
  const [opened, setOpened] = useState<{ path: string; jump?: { line: number } }>()
  const open = (path: string, line?: number) => setOpened({ path, jump: line ? { line } : undefined })
  const suggested = useRef('')

  function receive(arrival: Arrival) {
    const before = getValues('draft')
    const next = withArrival(
      before,
      arrival,
      reader.survey(before).findings.flatMap(({ missing }) => missing ?? []),
    )
    change(() => next)
    setOpened(undefined)
    const name = suggestName(arrival, next)
    if (reader.resource || next.root === before.root || !['', suggested.current].includes(getValues('name')))
      return
    suggested.current = name
    setValue('name', name)
    clearErrors('name')
  }

  const isUrl = draft.mode === 'url'
  const files = draft.files.filter(({ path }) => !isUrl || path !== draft.root)
  const first = isUrl ? draft.environments[0] : draft.root
  const file = files.find(({ path }) => path === opened?.path) ?? files.find(({ path }) => path === first)
  const isListed = files.length > (isUrl ? 0 : 1)
  const roots = files
    .filter(({ path, is }) => is === 'template' || path === draft.root)
    .toSorted((a, b) => a.path.localeCompare(b.path))
  const [templateError, environmentError] = [errors.templateOpts?.message, errors.environmentOpts?.message]
  const refusals = [isUrl ? undefined : templateError, environmentError].filter(
    (each) => typeof each === 'string',
  )

  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <div className="w-56">
          <Segments
            label="Source"
            options={MODES}
            value={draft.mode}
            onChange={(mode) => change((now) => ({ ...now, mode }))}
          />
        </div>
        {!isUrl && draft.dropped && roots.length > 1 && (
          <label className="flex min-w-0 items-center gap-2">
            <span className="shrink-0 font-medium">Root template</span>
            <select
              className="control max-w-md"
              value={draft.root}
              onChange={({ target: { value: root } }) => {
                change((now) => ({ ...now, root }))
                open(root)
              }}
            >
              {roots.map(({ path }) => (
                <option key={path} value={path}>
                  {labelOf(path)}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {isUrl && <UrlField {...editing} reader={reader} error={templateError} />}
      <DropZone hint={hintFor(draft)} onArrival={receive} />
      <div
        className={cx(
          'grid items-start gap-3 empty:hidden',
          isListed && 'md:grid-cols-[16rem_minmax(0,1fr)]',
        )}
      >
        {isListed && <FileList {...editing} open={file?.path} onOpen={open} />}
        {file && (
          <OpenFile
            {...editing}
            file={file}
            stored={fileAt(reader.start.draft, file.path)}
            jump={opened?.path === file.path ? opened.jump : undefined}
            titled={isListed || draft.dropped === true}
          />
        )}
      </div>
      <div
        tabIndex={-1}
        aria-live="polite"
        data-invalid={refusals.length > 0 || errors.flaws ? '' : undefined}
        className="space-y-2"
      >
        {refusals.map((message) => (
          <p key={message} className="text-xs font-medium wrap-anywhere text-bad">
            {message}
          </p>
        ))}
        {survey.findings.length > 0 && <Findings {...editing} onOpen={open} />}
      </div>
      <div className="flex flex-wrap items-start gap-x-6 gap-y-2">
        <p className="grow basis-80 text-xs text-muted">{LIMITS_TEXT}</p>
        {!fileAt(draft, ENVIRONMENT) && (
          <Button
            size="small"
            onClick={() => {
              change((now) =>
                ticked(withFile(now, { path: ENVIRONMENT, text: '', is: 'environment' }), ENVIRONMENT, true),
              )
              open(ENVIRONMENT, 1)
            }}
          >
            <Plus className="size-3.5" />
            Paste an environment
          </Button>
        )}
      </div>
    </>
  )
}
