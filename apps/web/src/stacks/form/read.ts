/** From the form's values to the change that they ask for. */
import {
  deepEqual,
  type FieldError,
  type Inputs,
  isEmpty,
  type Kind,
  kinds,
  type Resource,
} from '@sextant/resources'
import { describeFlaw, formOf, isParsed, parse } from '@sextant/resources/heat'

import { type Reading, readResource } from '../../forms/parts.ts'
import { blankForm, toForm } from '../../forms/values.ts'
import { type Draft, draftOf, fileAt, labelOf } from './draft.ts'
import { type Circumstances, controlOf, type Entry, readParameter } from './parameters.ts'
import { type Survey, surveyor } from './survey.ts'

const TEXTS = ['templateOpts', 'environmentOpts'] as const

/** The stack without the inputs that have controls of their own. */
export const GENERAL: Kind = {
  ...kinds.stack,
  inputs: kinds.stack.inputs.omit({ templateOpts: true, environmentOpts: true, parameters: true }),
  inputFields: kinds.stack.inputFields.filter(({ name }) => ![...TEXTS, 'parameters'].includes(name)),
}

export interface StackValues extends Inputs {
  name: string
  draft: Draft
  entries: Entry[]
}

function startOf(resource?: Resource, presets?: Inputs): StackValues {
  const general = resource ? toForm(GENERAL.inputFields, resource.inputs) : blankForm(GENERAL, presets)
  const draft = draftOf(resource?.inputs)
  const text = resource?.outputs.fetchedTemplate
  const parsed = typeof text === 'string' ? parse(text) : undefined
  const fetched = isParsed(parsed) ? { url: draft.url, form: formOf(parsed.value) } : undefined
  return { name: '', ...general, draft: { ...draft, fetched }, entries: [] }
}

export function checkUrl(url: string): string | undefined {
  if (!url.trim()) return 'Enter the template’s address.'
  return kinds.stack.inputs.shape.templateOpts.safeParse({ URL: url }).error?.issues[0]?.message
}

function draftErrors(draft: Draft, { form, findings }: Survey): FieldError[] {
  const flaws = findings
    .filter(({ harmless }) => !harmless)
    .map((finding) => ({ path: 'flaws', message: describeFlaw({ ...finding, file: labelOf(finding.path) }) }))
  const lack =
    draft.mode === 'url'
      ? (checkUrl(draft.url) ?? (form ? undefined : 'Heat has to read this template first.'))
      : flaws.length === 0 &&
        !fileAt(draft, draft.root)?.text?.trim() &&
        'Paste a template, or drop its files.'
  return lack ? [{ path: 'templateOpts', message: lack }, ...flaws] : flaws
}

/** Reads the form of `resource`, or of a new stack. */
export function stackReader(resource?: Resource, presets?: Inputs) {
  const start = startOf(resource, presets)
  const survey = surveyor()
  const opened = survey(start.draft).inputs

  const circumstances = ({ environment, hasSecretText, inputs }: Survey): Circumstances => ({
    environment,
    hasSecretText,
    given: resource?.inputs.parameters,
    all: resource?.outputs.allParameters,
    isNewEnvironment: !deepEqual(inputs.environmentOpts, opened.environmentOpts),
  })

  function read(values: Inputs): Reading {
    const { draft, entries } = values as StackValues
    const found = survey(draft)
    const { parts, errors } = readResource(GENERAL, values, resource, resource && start)
    const isTouched = !resource || !deepEqual(found.inputs, opened)
    // A file can pass from one input to the other, so after any edit both are held against what is stored.
    const texts = TEXTS.filter(
      (name) => isTouched && !deepEqual(found.inputs[name], resource?.inputs[name]),
    ).map((name) => [name, found.inputs[name] ?? null] as const)
    const parameters = (found.form?.parameters ?? []).map((parameter) => {
      const entry = entries.find(({ name }) => name === parameter.name)
      return { name: parameter.name, ...readParameter(parameter, entry, circumstances(found)) }
    })
    const sent = parameters.flatMap(({ name, send }) => (send === undefined ? [] : [[name, send] as const]))
    const inputs = Object.fromEntries([
      ...texts,
      ...(isEmpty(sent) ? [] : [['parameters', Object.fromEntries(sent)] as const]),
    ])
    const options = draft.mode === 'url' && draft.refetch ? { reapply: true } : undefined
    return {
      parts: parts.map(({ change, controlAt }) => ({
        change: { ...change, inputs: { ...change.inputs, ...inputs }, options },
        controlAt: (path) =>
          path.startsWith('parameters.')
            ? controlOf(path.slice('parameters.'.length))
            : (TEXTS.find((name) => path.split('.')[0] === name) ?? controlAt(path)),
      })),
      errors: [
        ...(isTouched ? draftErrors(draft, found) : []),
        ...parameters.flatMap(({ name, error }) => (error ? { path: controlOf(name), message: error } : [])),
        ...errors,
      ],
    }
  }

  return { resource, start, survey, circumstances, read }
}

export type StackReader = ReturnType<typeof stackReader>
