import type { ProgramRequest } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { useBlocker, useSearch } from '@tanstack/react-router'
import { Upload } from 'lucide-react'
import { useEffect, useMemo, useState } from 'react'

import { call, problemOf } from '../api/client.ts'
import { useSettled } from '../code/use-settled.ts'
import { useFileDrop } from '../forms/use-file-drop.ts'
import { useScope } from '../hooks/use-scope.ts'
import { useTitle } from '../hooks/use-title.ts'
import { PANEL_KEYS, SCOPE_PATH } from '../links.ts'
import { PageHeader } from '../pages/PageHeader.tsx'
import { Chooser } from '../stacks/form/Chooser.tsx'
import { Button } from '../ui/Button.tsx'
import { CodeEditor } from '../ui/CodeEditor.tsx'
import { Notice } from '../ui/Notice.tsx'
import { cx } from '../util/cx.ts'
import { ConfigFields } from './ConfigFields.tsx'
import { EXAMPLE } from './example.ts'
import { Problems } from './Problems.tsx'
import { ProgramReview } from './ProgramReview.tsx'
import { readProgram } from './read-program.ts'
import { Remembered } from './Remembered.tsx'
import { configOf, settingsOf } from './settings.ts'
import { useDraft } from './use-draft.ts'

const TITLE = 'Apply a program'

export function ProgramPage() {
  useTitle(TITLE)
  const { scope, info } = useScope()
  const { source, typed, edit } = useDraft()
  const [jump, setJump] = useState<{ line: number }>()
  const settled = useSettled(source)
  const settings = useMemo(() => settingsOf(settled), [settled])
  const isCovered = useSearch({ from: SCOPE_PATH, select: (search) => PANEL_KEYS.some((key) => search[key]) })

  // What was typed since the text was last read from a file or applied is nowhere else.
  const [isUnsaved, setUnsaved] = useState(false)
  useBlocker({ shouldBlockFn: () => false, disabled: !isUnsaved })

  const plan = (body: ProgramRequest) => call('planProgram', scope, { body })
  const planning = useMutation({ gcTime: 0, mutationFn: plan })
  const { reset, error } = planning
  const problem = useMemo(() => (error ? problemOf(error) : undefined), [error])
  // The operation's panel takes over from the review.
  useEffect(() => {
    if (isCovered) reset()
  }, [isCovered, reset])

  function load(text: string) {
    edit({ source: text })
    setUnsaved(false)
    reset()
  }
  const reading = useMutation({ gcTime: 0, mutationFn: readProgram, onSuccess: load })
  const hovering = useFileDrop(({ files }) => !isCovered && reading.mutate([...files]))

  function review() {
    reading.reset()
    planning.mutate({ source, config: configOf(settingsOf(source), typed) })
  }

  return (
    <>
      <PageHeader title={TITLE}>
        <Button
          variant="primary"
          disabled={source.trim() ? undefined : 'Paste a program first.'}
          busy={planning.isPending}
          onClick={review}
        >
          {planning.isPending ? 'Planning…' : 'Review plan'}
        </Button>
      </PageHeader>
      {info.readOnly && <Notice tone="warning">{info.readOnly}</Notice>}
      <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="space-y-3">
          <div
            className={cx(
              'flex flex-wrap items-center gap-2 rounded-lg border border-dashed px-3 py-2.5',
              hovering && !isCovered ? 'border-accent bg-accent-tint' : 'border-edge bg-sunken',
            )}
          >
            <p className="grow basis-64 text-muted">
              Paste Pulumi YAML, or drop its file. You see the plan before anything changes.
            </p>
            {!source.trim() && (
              <Button size="small" onClick={() => load(EXAMPLE)}>
                Use an example
              </Button>
            )}
            <Chooser takes="file" onFiles={reading.mutate}>
              <Upload className="size-3.5" />
              Choose a file
            </Chooser>
          </div>
          {reading.error && (
            <Notice tone="bad" announce="alert">
              {reading.error.message}
            </Notice>
          )}
          {problem && <Problems problem={problem} onJump={(line) => setJump({ line })} />}
          <CodeEditor
            label="Program"
            value={source}
            placeholder="name: my-program"
            className="h-[50dvh] xl:h-[max(20rem,100dvh-17rem)]"
            flaws={problem?.errors}
            jump={jump}
            onChange={(text) => {
              edit({ source: text })
              setUnsaved(text !== '')
            }}
          />
        </div>
        <div className="space-y-4">
          <ConfigFields
            settings={settings}
            typed={typed}
            errors={problem?.errors ?? []}
            onChange={(next) => edit({ typed: next })}
          />
          <Remembered />
        </div>
      </div>
      {planning.isSuccess && !isCovered && (
        <ProgramReview plan={planning.data} replan={() => plan(planning.variables)} onClose={reset} />
      )}
    </>
  )
}
