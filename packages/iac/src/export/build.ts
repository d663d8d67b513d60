/** From resources to a program: names, references, secrets, and what an import cannot read. */
import { deepEqual, type Field, findKind, isEmpty, isRef, type Kind, own } from '@sextant/resources'

import { type Adapted, OWNER, type Part } from './adapt.ts'
import { type Declared, inOrderOfUse, type Model, type Property, type Tool, type Value } from './model.ts'
import { Names, snakeCase, wordsOf } from './names.ts'
import { type Meaning, plain, propertiesOf, referring, type Surroundings } from './properties.ts'
import { quirksOf } from './quirks.ts'
import type { Exported, Snapshot } from './snapshot.ts'

interface Entry {
  resource: Exported
  kind: Kind
  declared: Declared
}

const NO_PROVIDER = { pulumi: '', terraform: '' }

function blank(role: Declared['role'], words: string[], provider = NO_PROVIDER): Declared {
  return { role, words, provider, properties: [], notes: [], ignored: [] }
}

const hasName = (kind: Kind) => kind.inputFields.some(({ name }) => name === 'name')

class Builder {
  readonly #snapshot: Snapshot
  readonly #tool: Tool
  readonly #names = new Names()
  readonly #entries: Entry[]
  readonly #index = new Map<string, Entry>()

  constructor(snapshot: Snapshot, tool: Tool) {
    this.#snapshot = snapshot
    this.#tool = tool
    this.#entries = snapshot.resources.flatMap((resource) => {
      const kind = findKind(resource.kind)
      return kind?.provider ? [{ resource, kind, declared: blank('resource', [], kind.provider) }] : []
    })
    for (const entry of this.#entries) {
      const { kind, id, key } = entry.resource
      if (id !== undefined) this.#index.set(`${kind}:${id}`, entry)
      if (key !== undefined) this.#index.set(`$ref:${key}`, entry)
    }
  }

  #find(kind: string, value: unknown) {
    const key = isRef(value) ? `$ref:${value.$ref}` : `${kind}:${typeof value === 'string' ? value : ''}`
    const target = this.#snapshot.targets?.[key]
    return { target, entry: this.#index.get(target ? `${kind}:${target.id}` : key) }
  }

  readonly #meaningOf = (kind: string, value: unknown): Meaning => {
    const { target, entry } = this.#find(kind, value)
    if (!entry) return { target }
    const { nameAttribute = 'name' } = quirksOf(entry.kind.name, this.#tool)
    const use = (attribute: string): Value => ({
      type: 'use',
      of: entry.declared,
      attribute: attribute === 'name' ? nameAttribute : attribute,
    })
    return { target, use }
  }

  /** What has no name of its own is called after what it refers to. */
  #wishOf({ resource: { name, inputs }, kind }: Entry): string[] {
    if (hasName(kind)) return wordsOf(name)
    const others = kind.inputFields.flatMap(({ name: field, ref, required, prompt }) => {
      if (!ref || !(required || prompt)) return []
      const { target, entry } = this.#find(ref.kind, inputs[field])
      return entry?.resource.name ?? target?.name ?? []
    })
    const words = wordsOf(others.filter((each) => /[a-z]/i.test(each)).join(' '))
    return words.length > 0 ? [...words, ...wordsOf(kind.label).slice(-1)] : []
  }

  #surroundings({ kind, declared }: Entry): Surroundings {
    const quirks = quirksOf(kind.name, this.#tool)
    return {
      quirks,
      meaningOf: this.#meaningOf,
      note: (text) => void declared.notes.push(text),
      spell: (path) => {
        const name = path.split('.').at(-1) ?? path
        return this.#tool === 'pulumi' ? name : (quirks.renamed?.[path] ?? snakeCase(name))
      },
      secret: (path) =>
        blank('secret', this.#names.take([...declared.words, ...wordsOf(path.join(' '))], ['secret'])),
    }
  }

  #part(role: Declared['role'], part: Part, owner: Declared, around: Surroundings): Declared {
    const properties = Object.entries(part.inputs).flatMap(([input, value]): Property[] => {
      const [name, kind] = [around.spell(input), part.refs[input]]
      if (value === OWNER) return [{ name, value: { type: 'use', of: owner, attribute: 'id' } }]
      if (isEmpty(value)) return []
      return [
        { name, ...(kind ? referring(kind, value, around, 'id') : { value: plain(value, [input], around) }) },
      ]
    })
    return {
      ...blank(role, this.#names.take([...owner.words, ...wordsOf(part.suffix)]), part.provider),
      properties,
      importId: part.importId,
      ignored: (part.ignored ?? []).map(around.spell),
    }
  }

  #fill(entry: Entry): Declared[] {
    const { kind, declared } = entry
    const inputs = { ...entry.resource.inputs, region: this.#snapshot.region }
    const resource = { ...entry.resource, inputs, outputs: entry.resource.outputs ?? {} }
    const around = this.#surroundings(entry)
    const { adapt, unread = [], readAs = {}, defaulted = [] } = around.quirks
    const adapted: Adapted = adapt?.(resource, this.#snapshot) ?? { inputs }
    declared.notes.push(...(resource.notes ?? []), ...(adapted.notes ?? []))

    const properties = propertiesOf(kind.inputFields, adapted.inputs, around)
    const found = Object.entries(adapted.lookups ?? {}).map(([input, part]): Property => ({
      name: around.spell(input),
      value: { type: 'use', of: this.#part('lookup', part, declared, around), attribute: 'id' },
    }))
    declared.properties = [...properties.slice(0, 1), ...found, ...properties.slice(1)]
    declared.protect = resource.protected
    declared.importId = adapted.importId ?? resource.importId ?? resource.id

    const isUnread = ({ name, unreadable, effect }: Field) => {
      const output = readAs[name]
      if (output) return !deepEqual(adapted.inputs[name], own(resource.outputs, output))
      return unreadable || effect === 'local' || [...unread, ...(adapted.unread ?? [])].includes(name)
    }
    const written = kind.inputFields.filter(({ name }) => properties.some(({ input }) => input === name))
    const ignored = new Set([
      ...(adapted.ignored ?? []),
      ...written.filter(isUnread).map(({ name }) => name),
      ...defaulted,
    ])
    for (const name of resource.changing ?? []) ignored.delete(name)
    if (declared.importId !== undefined) declared.ignored = [...ignored].map(around.spell)
    return [declared, ...(adapted.parts ?? []).map((part) => this.#part('resource', part, declared, around))]
  }

  build(): Model {
    const { name, region, notes = [] } = this.#snapshot
    for (const entry of this.#entries)
      entry.declared.words = this.#names.take(this.#wishOf(entry), wordsOf(entry.kind.label))
    return {
      name,
      region,
      notes,
      declared: inOrderOfUse(this.#entries.flatMap((entry) => this.#fill(entry))),
    }
  }
}

export function toModel(snapshot: Snapshot, tool: Tool): Model {
  return new Builder(snapshot, tool).build()
}
