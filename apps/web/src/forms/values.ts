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

/** A list that takes one block at most is shown as that block. */
export function isLoneBlock({ shape }: Field): boolean {
  return shape.type === 'list' && shape.item.type === 'object' && shape.max === 1
}

function toControl(field: Field, given: unknown): unknown {
  if (isSecret(given)) return given
  const value = given ?? field.default
  const { shape } = field
  if (shape.type === 'map') return Object.entries(value ?? {}).map(([key, item]) => ({ key, value: item }))
  if (shape.type === 'object') return toForm(shape.fields, isObject(value) ? value : {})
  if (shape.type === 'list') {
    const listed: unknown[] = Array.isArray(value) ? value : []
    const items = listed.length === 0 && isLoneBlock(field) ? [{}] : listed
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
export function blankForm(kind: Kind, given: Inputs = {}): Inputs {
  const asked = kind.inputFields.filter(
    (field) =>
      field.prompt &&
      field.shape.type === 'list' &&
      nestedFields(field.shape).length > 0 &&
      isEmpty(given[field.name]),
  )
  return toForm(kind.inputFields, {
    ...Object.fromEntries(kind.inputFields.map((field) => [field.name, field.startsAs])),
    ...given,
    ...Object.fromEntries(asked.map((field) => [field.name, [{}]])),
  })
}

function usedPairs(value: unknown): Pair[] {
  return (value as Pair[]).filter((pair) => pair.key.trim() !== '' || pair.value !== '')
}

export function fromControl(field: Field, value: unknown): unknown {
  if (value === undefined || isSecret(value)) return value
  const { shape } = field
  if (shape.type === 'map') return Object.fromEntries(usedPairs(value).map((pair) => [pair.key, pair.value]))
  if (shape.type === 'object') return fromForm(shape.fields, value as Inputs, true)
  if (shape.type !== 'list') return value
  const items = (value as unknown[]).map((item) => fromControl({ ...field, shape: shape.item }, item))
  // Dropping an empty block beside others would put their errors on the wrong rows.
  if (shape.item.type === 'object' && !items.every(isEmpty)) return items
  return items.filter((item) => !isEmpty(item))
}

/** Leaves out what is empty, and what still holds its default in a fold or in a block. */
function fromForm(fields: Field[], values: Inputs, inBlock = false): Inputs {
  return Object.fromEntries(
    formFields(fields).flatMap((field) => {
      const value = fromControl(field, values[field.name])
      const untouched =
        (inBlock || field.section !== undefined) && deepEqual(value, toControl(field, undefined))
      return isEmpty(value) || untouched ? [] : [[field.name, value]]
    }),
  )
}

export function isChanged(field: Field, value: unknown, initial: unknown): boolean {
  const [now, before] = [fromControl(field, value), fromControl(field, initial)]
  return !deepEqual(now, before) && !(isEmpty(now) && isEmpty(before))
}

/** Whether the user has set this field, so that those it excludes give way. What the cloud filled in does not count. */
export function prevails(field: Field, value: unknown, initial: unknown): boolean {
  return !isEmpty(fromControl(field, value)) && isChanged(field, value, initial)
}

function fieldsInPlay(kind: Kind, values: Inputs, initial?: Inputs): Field[] {
  const fields = formFields(kind.inputFields)
  const displaced = fields.flatMap((field) =>
    field.excludes && prevails(field, values[field.name], initial?.[field.name]) ? field.excludes : [],
  )
  return fields.filter((field) => !displaced.includes(field.name))
}

function patchOf(fields: Field[], values: Inputs, initial: Inputs): Inputs {
  const changed = fields.filter((field) => isChanged(field, values[field.name], initial[field.name]))
  return Object.fromEntries(
    changed.map((field) => {
      const value = fromControl(field, values[field.name])
      if (!isEmpty(value) || field.shared) return [field.name, value]
      // Resetting a list that the cloud fills would leave its items in place, and the user took them out.
      return [field.name, field.chosenBy && field.shape.type === 'list' ? [] : null]
    }),
  )
}

/** An object cannot hold a key twice, so the schema would never see the one that is lost. */
function repeatedKeys(fields: Field[], values: Inputs, under = ''): FieldError[] {
  return fields.flatMap(({ name, shape }) => {
    const [value, path, inner] = [values[name], under + name, nestedFields(shape)]
    if (!Array.isArray(value)) return isObject(value) ? repeatedKeys(inner, value, `${path}.`) : []
    if (shape.type !== 'map')
      return value.flatMap((item, index) =>
        isObject(item) ? repeatedKeys(inner, item, `${path}.${index}.`) : [],
      )
    const keys = usedPairs(value).map((pair) => pair.key.trim())
    const repeated = keys.find((key, index) => keys.indexOf(key) !== index)
    return repeated === undefined ? [] : [{ path, message: `The key “${repeated}” is given twice.` }]
  })
}

function soundOf(kind: Kind, given: Inputs): Inputs {
  const checked = Object.entries(given).map(([name, value]) => checkPatch(kind, { [name]: value }).inputs)
  return Object.fromEntries(checked.flatMap((inputs) => Object.entries(inputs ?? {})))
}

/**
 * The inputs to send: all of them for a new resource, or those that differ from `initial`. Beside errors,
 * only the sound ones, which is what an unfinished form shows as code.
 */
export function readForm(
  kind: Kind,
  values: Inputs,
  initial?: Inputs,
): { inputs: Inputs; errors: FieldError[] } {
  const fields = fieldsInPlay(kind, values, initial)
  const given = initial ? patchOf(fields, values, initial) : fromForm(fields, values)
  const checked = initial ? checkPatch(kind, given) : checkInputs(kind, given)
  return {
    inputs: checked.inputs ?? soundOf(kind, given),
    errors: [...(checked.errors ?? []), ...repeatedKeys(fields, values)],
  }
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
