import {
  type Action,
  type FieldError,
  fieldErrors,
  fieldsOf,
  type Inputs,
  type Row,
} from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useId, useState } from 'react'

import { Preview } from '../admin/Preview.tsx'
import { problemOf } from '../api/client.ts'
import { apiQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { Button } from '../ui/Button.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { Modal } from '../ui/Modal.tsx'
import { ProblemNotice } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { Argument } from './Argument.tsx'

interface Props {
  action: Action
  subject: string
  /** Left out for a selection of rows. */
  target?: { kind: string; action: string; row: Row }
  onRun: (args: Inputs) => void
  onClose: () => void
  children?: ReactNode
}

/** Gives an action's caution, and asks for its arguments. */
export function ActionDialog({ action, subject, target, onRun, onClose, children }: Props) {
  const { label, title = label, caution, args, interrupts } = action
  const formId = useId()
  const [errors, setErrors] = useState<FieldError[]>([])
  const { scope } = useScope()
  const address = {
    ...scope,
    kind: target?.kind ?? '',
    id: target?.row.id ?? '',
    action: target?.action ?? '',
  }
  const previews = Boolean(action.previews && target)
  const preview = useQuery({
    ...apiQuery('previewAction', address),
    enabled: previews,
    staleTime: 0,
    gcTime: 0,
  })
  const refusal = preview.isError ? problemOf(preview.error) : undefined
  const obstacle = previews && !preview.isSuccess ? (refusal?.detail ?? 'Asking the cloud…') : undefined

  function submit(form: HTMLFormElement) {
    if (obstacle) return
    const typed = Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ''))
    const parsed = args?.safeParse(typed)
    if (parsed?.error) return setErrors(fieldErrors(parsed.error))
    onRun(parsed?.data ?? {})
    onClose()
  }

  const buttons = (
    <>
      <Button onClick={onClose}>{interrupts ? 'Let it go on' : 'Cancel'}</Button>
      <Button type="submit" form={formId} disabled={obstacle} variant={caution ? 'danger' : 'primary'}>
        {label}
      </Button>
    </>
  )
  return (
    <Modal title={`${title} ${subject}${args ? '' : '?'}`} onClose={onClose} buttons={buttons}>
      <form
        id={formId}
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault()
          submit(event.currentTarget)
        }}
      >
        {refusal ? <ProblemNotice problem={refusal} /> : caution && <p>{caution}</p>}
        {preview.isLoading && <Skeleton rows={2} />}
        {preview.data && <Preview preview={preview.data} />}
        {children}
        {(args && !refusal ? fieldsOf(args) : []).map((field) => (
          <Labelled
            key={field.name}
            label={field.label}
            help={field.help}
            error={errors.find(({ path }) => path === field.name)?.message}
          >
            {(control) => <Argument {...control} field={field} except={target?.row[field.name]} />}
          </Labelled>
        ))}
      </form>
    </Modal>
  )
}
