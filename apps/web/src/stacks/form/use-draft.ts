import { useEffect, useState } from 'react'
import { useFormContext, useWatch } from 'react-hook-form'

import type { Draft } from './draft.ts'
import type { StackReader, StackValues } from './read.ts'
import type { Survey } from './survey.ts'

const PAUSE_MS = 350

export interface Editing {
  draft: Draft
  survey: Survey
  /** `typing`: the files are read again only after a pause, since that can take longer than a key. */
  change: (edit: (draft: Draft) => Draft, typing?: boolean) => void
}

export function useDraft(reader: StackReader): Editing {
  const { getValues, setValue, clearErrors } = useFormContext<StackValues>()
  const draft = useWatch<StackValues, 'draft'>({ name: 'draft' })
  const [survey, setSurvey] = useState(() => reader.survey(draft))
  const [typed, setTyped] = useState<Draft>()

  useEffect(() => {
    if (!typed) return undefined
    const timer = setTimeout(() => {
      const next = reader.survey(typed)
      // A line that is half typed must not take the parameters away.
      const isHalfTyped = !next.form && next.findings.length > 0 && typed.mode === 'text'
      setSurvey((last) => (isHalfTyped ? { ...last, findings: next.findings } : next))
    }, PAUSE_MS)
    return () => clearTimeout(timer)
  }, [typed, reader])

  const change: Editing['change'] = (edit, typing) => {
    const next = edit(getValues('draft'))
    setValue('draft', next, { shouldDirty: true })
    clearErrors(['templateOpts', 'environmentOpts', 'flaws', 'parameterErrors'])
    setTyped(typing ? next : undefined)
    if (!typing) setSurvey(reader.survey(next))
  }
  return { draft, survey, change }
}
