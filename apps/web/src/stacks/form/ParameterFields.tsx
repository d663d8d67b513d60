import type { Parameter, ParameterForm } from '@sextant/resources'
import { valueText } from '@sextant/resources/heat'
import { memo, useCallback, useState } from 'react'
import { type FieldError, get, useFormContext, useFormState, useWatch } from 'react-hook-form'

import { Labelled } from '../../ui/Labelled.tsx'
import { ParameterControl } from './ParameterControl.tsx'
import {
  type Circumstances,
  controlOf,
  type Entry,
  fallbackOf,
  groupsOf,
  isFixed,
  isMasked,
  readParameter,
  type Standing,
  standingOf,
} from './parameters.ts'
import type { StackValues } from './read.ts'

const ORIGINS: Partial<Record<Standing['origin'], string>> = {
  environment: 'From the environment',
  default: 'Default',
}

/** Entries go by name, and so outlast a change of template. */
export const ParameterFields = memo(function ParameterFields({
  form,
  at,
}: {
  form: ParameterForm
  at: Circumstances
}) {
  const { getValues, setValue, clearErrors } = useFormContext<StackValues>()
  const { errors } = useFormState<StackValues>()
  const entries = useWatch<StackValues, 'entries'>({ name: 'entries' })
  const enter = useCallback(
    (name: string, entry?: Entry) => {
      const others = getValues('entries').filter((each) => each.name !== name)
      setValue('entries', entry ? [...others, entry] : others, { shouldDirty: true })
      clearErrors(controlOf(name))
    },
    [getValues, setValue, clearErrors],
  )
  return (
    <div className="space-y-5">
      {form.description && <p className="line-clamp-4 wrap-anywhere text-muted">{form.description}</p>}
      {form.parameters.length === 0 && <p className="text-muted">This template has no parameters.</p>}
      {groupsOf(form).map(({ label, description, parameters }, index) => (
        <fieldset key={index} role={label ? undefined : 'none'} className="min-w-0">
          {label && (
            <legend className="mb-3 w-full border-b pb-1.5 font-semibold wrap-anywhere">{label}</legend>
          )}
          {description && <p className="mb-3 wrap-anywhere text-muted">{description}</p>}
          <div className="grid gap-x-6 gap-y-5 md:grid-cols-2">
            {parameters.map((parameter) => {
              const entry = entries.find(({ name }) => name === parameter.name)
              const error: FieldError | undefined = get(errors, controlOf(parameter.name))
              return (
                <ParameterField
                  key={parameter.name}
                  parameter={parameter}
                  at={at}
                  isEntered={entry !== undefined}
                  text={entry?.text}
                  refusal={error?.message}
                  enter={enter}
                />
              )
            })}
          </div>
        </fieldset>
      ))}
    </div>
  )
})

interface Props {
  parameter: Parameter
  at: Circumstances
  /** An entry in parts, since the form copies its values at each change. */
  isEntered: boolean
  text?: string
  refusal?: string
  enter: (name: string, entry?: Entry) => void
}

const ParameterField = memo(function ParameterField({
  parameter,
  at,
  isEntered,
  text,
  refusal,
  enter,
}: Props) {
  const { name, label, description } = parameter
  // A value that is half typed is not yet wrong.
  const [typing, setTyping] = useState(false)
  const fixed = isFixed(parameter, at)
  const entry = isEntered && !fixed ? { name, text } : undefined
  const [standing, fallback] = [standingOf(parameter, at), fallbackOf(parameter, at)]
  const shown = entry && entry.text === undefined ? fallback : standing
  const masked = isMasked(parameter, standing)
  const origin = entry?.text === undefined ? shown && ORIGINS[shown.origin] : undefined

  const offer = (words: string, next?: Entry) => (
    <button
      type="button"
      aria-label={`${words}: ${label}`}
      className="link"
      onClick={() => enter(name, next)}
    >
      {words}
    </button>
  )
  const aside = (
    <span className="flex shrink-0 gap-3 text-xs text-muted">
      {fixed ? 'Cannot be changed' : standing ? origin : !entry && 'Required'}
      {entry && standing && offer('Undo')}
      {!entry &&
        !fixed &&
        standing?.origin === 'given' &&
        fallback &&
        offer(fallback.origin === 'environment' ? 'Use the environment’s' : 'Use the default', { name })}
    </span>
  )
  return (
    <fieldset
      role="none"
      disabled={fixed}
      className="min-w-0 wrap-anywhere"
      onInput={() => setTyping(true)}
      onBlur={() => setTyping(false)}
    >
      <Labelled
        label={label}
        help={description}
        aside={aside}
        error={refusal ?? (entry && !typing ? readParameter(parameter, entry, at).error : undefined)}
      >
        {(control) => (
          <ParameterControl
            parameter={parameter}
            control={control}
            masked={masked}
            placeholder={masked && shown ? (origin ? 'Set, and hidden' : 'Set, unchanged') : undefined}
            value={entry?.text ?? (shown && !masked ? valueText(parameter, shown.value) : '')}
            onChange={(next) => enter(name, masked && next === '' ? undefined : { name, text: next })}
          />
        )}
      </Labelled>
    </fieldset>
  )
})
