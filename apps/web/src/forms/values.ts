/** Between a resource's inputs and what controls hold: text for scalars, rows for maps. */
import {
  checkInputs,
  checkPatch,
  deepEqual,
  type Field,
  type FieldError,
  type Inputs,
  isEmpty,
  isObject,
  isSecret,
  type Kind,
  nestedFields,
} from '@sextant/resources'

export interface Pair {
  key: string
  value: string
}

/** The region comes from the address, and one control stands for both spellings of a reference. */
export function formFields(fields: Field[]): Field[] {
  return fields.filter((field) => !field.nameOf && field.name !== 'region')
}

/** Whether a boolean has a third state, in which someone else decides. */
export function isThreeState(field: Field): boolean {
  return field.shape.type === 'boolean' && field.chosenBy !== undefined
}

function toControl(field: Field, given: unknown): unknown {
  if (isSecret(given)) return given
  const value = given ?? field.default
  const { shape } = field
  if (shape.type === 'map') return Object.entries(value ?? {}).map(([key, item]) => ({ key, value: item }))
  if (shape.type === 'object') return toForm(shape.fields, isObject(value) ? value : {})
  if (shape.type === 'list') {
    const items: unknown[] = Array.isArray(value) ? value : []
    return shape.item.type === 'object'
      ? items.map((item) => toControl({ ...field, shape: shape.item }, item))
      : items
  }
  if (shape.type === 'boolean' && !isThreeState(field)) return value === true
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : (value ?? '')
}

export function toForm(fields: Field[], inputs: Inputs): Inputs {
  return Object.fromEntries(
    formFields(fields).map((field) => [field.name, toControl(field, inputs[field.name])]),
  )
}

/** A new resource's form, with a first block in each list that the form asks for. */
export function blankForm(kind: Kind): Inputs {
  const asked = kind.inputFields.filter(
    (field) => field.prompt && field.shape.type === 'list' && nestedFields(field.shape).length > 0,
  )
  return toForm(kind.inputFields, Object.fromEntries(asked.map((field) => [field.name, [{}]])))
}

function usedPairs(value: unknown): Pair[] {
  return (value as Pair[]).filter((pair) => pair.key.trim() !== '' || pair.value !== '')
}

function fromControl(field: Field, value: unknown): unknown {
  if (isEmpty(value) || isSecret(value)) return value
  const { shape } = field
  if (shape.type === 'map') return Object.fromEntries(usedPairs(value).map((pair) => [pair.key, pair.value]))
  if (shape.type === 'object') return fromForm(shape.fields, value as Inputs)
  if (shape.type !== 'list') return value
  const items = (value as unknown[]).map((item) => fromControl({ ...field, shape: shape.item }, item))
  // Dropping an empty block beside others would put their errors on the wrong rows.
  if (shape.item.type === 'object' && !items.every(isEmpty)) return items
  return items.filter((item) => !isEmpty(item))
}

/** Leaves out what is empty, and what still holds its default out of sight in a fold. */
function fromForm(fields: Field[], values: Inputs): Inputs {
  return Object.fromEntries(
    formFields(fields).flatMap((field) => {
      const value = fromControl(field, values[field.name])
      const untouched = field.section !== undefined && deepEqual(value, toControl(field, undefined))
      return isEmpty(value) || untouched ? [] : [[field.name, value]]
    }),
  )
}

export function isChanged(field: Field, value: unknown, initial: unknown): boolean {
  return (
    !deepEqual(fromControl(field, value), fromControl(field, initial)) &&
    !(isEmpty(fromControl(field, value)) && isEmpty(initial))
  )
}

function patchOf(kind: Kind, values: Inputs, initial: Inputs): Inputs {
  const changed = formFields(kind.inputFields).filter((field) =>
    isChanged(field, values[field.name], initial[field.name]),
  )
  return Object.fromEntries(
    changed.map((field) => {
      const value = fromControl(field, values[field.name])
      if (!isEmpty(value)) return [field.name, value]
      // Resetting a list that the cloud fills would leave its items in place, and the user took them out.
      return [field.name, field.chosenBy && field.shape.type === 'list' ? [] : null]
    }),
  )
}

/** An object cannot hold a key twice, so the schema would never see the one that is lost. */
function repeatedKeys(kind: Kind, values: Inputs): FieldError[] {
  return formFields(kind.inputFields).flatMap(({ name, shape }) => {
    if (shape.type !== 'map' || !Array.isArray(values[name])) return []
    const keys = usedPairs(values[name]).map((pair) => pair.key.trim())
    const repeated = keys.find((key, index) => keys.indexOf(key) !== index)
    return repeated === undefined ? [] : [{ path: name, message: `The key “${repeated}” is given twice.` }]
  })
}

/** The inputs to send: all of them for a new resource, or those that differ from `initial`. */
export function readForm(
  kind: Kind,
  values: Inputs,
  initial?: Inputs,
): { inputs: Inputs; errors: FieldError[] } {
  const checked = initial
    ? checkPatch(kind, patchOf(kind, values, initial))
    : checkInputs(kind, fromForm(kind.inputFields, values))
  return { inputs: checked.inputs ?? {}, errors: [...(checked.errors ?? []), ...repeatedKeys(kind, values)] }
}

/** The control that shows an error at this path of the inputs, or of a plan's request. */
export function controlAt(fields: Field[], path: string): string | undefined {
  const [name, ...rest] = path.replace(/^changes\.\d+\.inputs\./, '').split('.')
  const named = fields.find((field) => field.name === name)
  const field = formFields(fields).find((each) => each.name === (named?.nameOf ?? name))
  if (!field) return undefined
  const inner = nestedFields(field.shape)
  if (inner.length === 0) return field.name
  const block = field.shape.type === 'list' ? `${field.name}.${rest.shift()}` : field.name
  const within = controlAt(inner, rest.join('.'))
  return within ? `${block}.${within}` : `${field.name}.root`
}
