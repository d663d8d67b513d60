import { z } from 'zod'

import type { ChangeOptions } from './api/plans.ts'
import { isEmpty } from './compare.ts'
import { type Field, fieldsOf, type Service } from './field.ts'
import type { Inputs } from './values.ts'

export interface FieldError {
  path: string
  message: string
  /** In a program. */
  line?: number
}

/** Something done to a resource that needs no plan. */
export interface Action {
  label: string
  /** What stands before the resource in an operation's title. Default: the label. */
  title?: string
  /** The statuses that allow it. Default: any, even during a task. */
  from?: string[]
  /** Only administrators are offered it. */
  adminOnly?: true
  /** What it will do depends on the cloud, so its dialog asks first. Its arguments must be optional. */
  previews?: true
  /** Shown before it runs, when running it by mistake would hurt. */
  caution?: string
  /** Outputs that must have these values. */
  when?: Record<string, boolean>
  /** It is sent at once, even while an operation holds the resource, and is not waited for. */
  interrupts?: true
  /** A list offers it for a selection of rows. */
  bulk?: true
  /** The action that this one undoes. A menu lists whichever of the two applies. */
  reverses?: string
  /** `folded`: kept in a submenu. `whenDue`: listed only in a status that allows it. */
  menu?: 'folded' | 'whenDue'
  args?: z.ZodObject
}

interface Declaration<I extends z.ZodObject, O extends z.ZodObject> {
  name: string
  /** As written inside a sentence. */
  label: string
  plural: string
  /** One sentence for someone who has none of these yet. */
  summary: string
  service: Service
  /** Whose resource it is, which decides who shares its tracking and history. Default: project. */
  owner?: 'project' | 'user' | 'cloud'
  /** The navigation group. Kinds without one serve pickers only. */
  group?: 'Compute' | 'Kubernetes' | 'Orchestration' | 'Network' | 'Storage' | 'Admin'
  /** It only joins two things, so deleting one loses nothing that cannot be made again. */
  isLink?: true
  /** Only administrators can change these. */
  adminOnly?: true
  /** Only administrators can see these, or the operations on them. */
  concealed?: true
  /** The word on the button that makes one. Default: Create. */
  verb?: string
  /**
   * Its names in the OpenStack provider: Pulumi's token after `openstack:`, and Terraform's type after
   * `openstack_`. `formerly`: a token that the provider has dropped, and that programs may still use.
   */
  provider?: { pulumi: string; terraform: string; formerly?: string }
  /** Left out for a kind that Sextant only lists. */
  inputs?: I
  outputs: O
  /**
   * The order that references do not show. In a plan, it comes after the changes of these kinds, and goes before
   * they do. `sharing`: only those that refer to the same resource of that kind.
   */
  waitsFor?: { kind: string; sharing?: string }[]
  /** The options that an update takes. */
  options?: (keyof ChangeOptions)[]
  /** Rules that span fields, checked on the whole of a resource's inputs. */
  rules?(inputs: Partial<z.output<I>>, action: 'create' | 'update'): FieldError[]
  /** Whether resources of this kind have a status. */
  hasStatus?: true
  /** The inputs and outputs that a list shows after the name and status. */
  columns: (keyof z.output<I> | keyof z.output<O>)[]
  /** A field name, after a minus for descending order. Default: name. */
  sort?: string
  actions?: Record<string, Action>
  /** Files that the detail page offers. */
  downloads?: 'kubeconfig'[]
  /** Further parts of the detail page. */
  extras?: ('ssh' | 'password' | 'console' | 'actionLog')[]
  /** Lists on the detail page: the resources of `kind` whose `field` refers to this one. */
  related?: { title: string; kind: string; field: string }[]
  /** A detail page that leads with more than properties. */
  dashboard?: 'cluster' | 'stack'
  /** A new one can start from the inputs of another. */
  copyable?: true
  /** A richer form for making one. */
  wizard?: 'upload' | 'launch' | 'stack'
}

export interface Kind<I extends z.ZodObject = z.ZodObject, O extends z.ZodObject = z.ZodObject> extends Omit<
  Declaration<I, O>,
  'inputs' | 'columns' | 'rules'
> {
  inputs: I
  rules(inputs: Inputs, action: 'create' | 'update'): FieldError[]
  /** Whether Sextant can create, change and delete it. */
  managed: boolean
  inputFields: Field[]
  outputFields: Field[]
  columns: Field[]
}

export type InputsOf<K extends Kind> = z.output<K['inputs']>
export type OutputsOf<K extends Kind> = z.output<K['outputs']>

/** The fields that were given although they exclude each other. */
export function clashes(fields: Field[], values: Inputs): FieldError[] {
  return fields.flatMap(({ name, label, excludes = [] }) => {
    const other = fields.find((each) => excludes.includes(each.name) && !isEmpty(values[each.name]))
    if (!other || isEmpty(values[name])) return []
    const [ours, theirs] = label === other.label ? [name, other.name] : [`“${label}”`, `“${other.label}”`]
    return [{ path: name, message: `Give ${ours} or ${theirs}, not both.` }]
  })
}

export function defineKind<O extends z.ZodObject, I extends z.ZodObject = z.ZodObject<{}>>(
  declaration: Declaration<I, O>,
): Kind<I, O> {
  const inputs = declaration.inputs ?? (z.strictObject({}) as z.ZodObject as I)
  const inputFields = fieldsOf(inputs)
  const outputFields = fieldsOf(declaration.outputs)
  const all = [...outputFields, ...inputFields]
  return {
    ...declaration,
    inputs,
    rules: (values, action) => [
      ...(action === 'create' ? clashes(inputFields, values) : []),
      ...(declaration.rules?.(values as Partial<z.output<I>>, action) ?? []),
    ],
    managed: declaration.inputs !== undefined,
    inputFields,
    outputFields,
    columns: declaration.columns.flatMap((name) => all.find((each) => each.name === name) ?? []),
  }
}

export function capitalize(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1)
}
