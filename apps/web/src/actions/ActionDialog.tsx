import { type Action, type FieldError, fieldErrors, fieldsOf, type Inputs } from '@sextant/resources'
import { type ReactNode, useId, useState } from 'react'

import { Button } from '../ui/Button.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { Modal } from '../ui/Modal.tsx'

interface Props {
  action: Action
  subject: string
  onRun: (args: Inputs) => void
  onClose: () => void
  children?: ReactNode
}

/** Gives an action's caution, and asks for its arguments. */
export function ActionDialog({ action, subject, onRun, onClose, children }: Props) {
  const { label, title = label, caution, args, interrupts } = action
  const formId = useId()
  const [errors, setErrors] = useState<FieldError[]>([])

  function submit(form: HTMLFormElement) {
    const typed = Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ''))
    const parsed = args?.safeParse(typed)
    if (parsed?.error) return setErrors(fieldErrors(parsed.error))
    onRun(parsed?.data ?? {})
    onClose()
  }

  const buttons = (
    <>
      <Button onClick={onClose}>{interrupts ? 'Let it go on' : 'Cancel'}</Button>
      <Button type="submit" form={formId} variant={caution ? 'danger' : 'primary'}>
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
        {caution && <p>{caution}</p>}
        {children}
        {(args ? fieldsOf(args) : []).map(({ name, ...field }) => (
          <Labelled
            key={name}
            label={field.label}
            help={field.help}
            error={errors.find(({ path }) => path === name)?.message}
          >
            {(control) => (
              <input
                {...control}
                name={name}
                placeholder={field.placeholder}
                autoComplete="off"
                className="control"
              />
            )}
          </Labelled>
        ))}
      </form>
    </Modal>
  )
}
