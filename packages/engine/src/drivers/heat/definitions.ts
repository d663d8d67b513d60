/** What each resource of a stack is made from, in a form that tells whether an update changes it. */
import { createHash } from 'node:crypto'

import { type Inputs, isObject, own } from '@sextant/resources'
import { formOf, isParsed, mapOf, parse, type Stored, typed } from '@sextant/resources/heat'

import { remember } from '../../remember.ts'

export interface Use {
  /** Of another resource, joined by slashes. */
  path: string
  /** Its id, or else its attributes, which an update in place can change too. */
  idOnly: boolean
}

/** A value with its parameters and files filled in. What other resources will give it is left open. */
interface Term {
  digest: string
  uses: Use[]
}

export interface Definition extends Term {
  properties: Map<string, Term>
  isNest: boolean
  /** It asks to be replaced at every update. */
  isVolatile: boolean
}

interface Scope {
  path: string[]
  template: Inputs
  parameters: Map<string, Term>
}

/** A resource's own part of a template, and where its names are looked up. */
interface Site {
  snippet: Inputs
  scope: Scope
}

const hash = (value: unknown) =>
  createHash('sha256')
    .update(JSON.stringify([value]))
    .digest('base64')
const constant = (value: unknown): Term => ({ digest: hash(value), uses: [] })

function join(label: unknown, terms: Term[]): Term {
  const uses = new Map(terms.flatMap((term) => term.uses).map((use) => [`${use.idOnly}:${use.path}`, use]))
  return { digest: hash([label, terms.map((term) => term.digest)]), uses: [...uses.values()] }
}

/** HOT's key, or CloudFormation's. */
const either = (map: Inputs, key: string): unknown =>
  map[key] ?? map[key.charAt(0).toUpperCase() + key.slice(1)]

export class Definitions {
  readonly #stored: Stored
  readonly #root: Scope
  readonly #definitions = new Map<string, Definition | undefined>()
  readonly #sites = new Map<string, Site | undefined>()
  readonly #scopes = new Map<Site, Scope | undefined>()
  readonly #templates = new Map<string, Inputs | undefined>()

  constructor(stored: Stored, values: Inputs) {
    this.#stored = stored
    this.#root = this.#scope([], stored.template, (name, type) => {
      const value = own(values, name)
      return value === undefined ? undefined : constant(typed(type, value) ?? value)
    })
  }

  /** Undefined where it cannot be told, as inside a template that Heat fetches. */
  at(path: string[]): Definition | undefined {
    return remember(this.#definitions, path.join('/'), () => this.#define(path))
  }

  #define(path: string[]): Definition | undefined {
    const site = this.#site(path)
    if (!site) return undefined
    const { snippet, scope } = site
    const given = mapOf(either(snippet, 'properties'))
    const nested = this.#templateOf(snippet)
    // A nested template's outputs are this resource's attributes.
    const outputs = nested && this.#term(either(nested, 'outputs'), this.#inside(path, site) ?? scope)
    return {
      ...join('resource', [this.#term(snippet, scope), { digest: outputs?.digest ?? '', uses: [] }]),
      properties: new Map(Object.entries(given).map(([name, value]) => [name, this.#term(value, scope)])),
      isNest: /\.(yaml|template)$/.test(this.#typeOf(snippet)) || nested !== undefined,
      isVolatile: 'replacement_policy' in given && given.replacement_policy !== 'AUTO',
    }
  }

  #scope(
    path: string[],
    template: Inputs,
    given: (name: string, type: Parameters<typeof typed>[0]) => Term | undefined,
  ): Scope {
    const parameters = formOf(template).parameters.map(({ name, type, default: fallback }) => {
      const value = own(this.#stored.environment.parameter_defaults, name) ?? fallback
      return [name, given(name, type) ?? constant(typed(type, value) ?? value)] as const
    })
    return { path, template, parameters: new Map(parameters) }
  }

  #term(value: unknown, scope: Scope, inCondition = false): Term {
    const inner = (each: unknown) => this.#term(each, scope, inCondition)
    if (Array.isArray(value)) return join('list', value.map(inner))
    if (!isObject(value)) return constant(value)
    const keys = Object.keys(value).toSorted()
    const terms = keys.map((key) => inner(value[key]))
    const [key = ''] = keys
    const [name] = keys.length === 1 ? [value[key]].flat() : []
    const parameter = typeof name === 'string' ? scope.parameters.get(name) : undefined
    const reference = (idOnly: boolean): Term => ({
      digest: '',
      uses: [{ path: [...scope.path, String(name)].join('/'), idOnly }],
    })
    if (keys.length !== 1) return join(keys, terms)

    if (key === 'get_param' || key === 'Ref') {
      // A name that is itself worked out may be any parameter's.
      if (typeof name !== 'string') terms.push(...scope.parameters.values())
      else if (parameter) terms.push(parameter)
      else if (key === 'Ref' && !name.includes('::')) terms.push(reference(true))
    } else if (key === 'get_resource') terms.push(reference(true))
    else if (key === 'get_attr' || key === 'Fn::GetAtt') terms.push(reference(false))
    else if (key === 'get_file') terms.push(constant(own(this.#stored.files, String(name))))
    else if (key === 'Fn::FindInMap') terms.push(constant(scope.template.Mappings))
    else if ((key === 'if' || key === 'Fn::If') && !inCondition)
      terms.push(this.#term(either(scope.template, 'conditions'), scope, true))
    // What a parent's own definition holds is not followed, so this never counts as unchanged.
    else if (key === 'resource_facade' || key === 'Fn::ResourceFacade') terms.push(constant(Math.random()))
    return join(keys, terms)
  }

  #typeOf(snippet: Inputs): string {
    const type = String(either(snippet, 'type'))
    const mapped = own(this.#stored.environment.resource_registry, type)
    return typeof mapped === 'string' ? mapped : type
  }

  #templateOf(snippet: Inputs): Inputs | undefined {
    const type = this.#typeOf(snippet)
    return remember(this.#templates, type, () => {
      const text = own(this.#stored.files, type)
      const parsed = typeof text === 'string' ? parse(text) : undefined
      return isParsed(parsed) ? parsed.value : undefined
    })
  }

  #inside(path: string[], site: Site): Scope | undefined {
    return remember(this.#scopes, site, () => {
      const template = this.#templateOf(site.snippet)
      const given = either(site.snippet, 'properties')
      return (
        template &&
        this.#scope(path, template, (name) => {
          const value = own(given, name)
          const fallback = own(own(either(template, 'parameters'), name), 'default')
          // A property that works out to nothing leaves the parameter its default.
          const defaults = constant([fallback, own(this.#stored.environment.parameter_defaults, name)])
          return value === undefined ? undefined : join('given', [this.#term(value, site.scope), defaults])
        })
      )
    })
  }

  #site(path: string[]): Site | undefined {
    return remember(this.#sites, path.join('/'), () => {
      const [above, name = ''] = [path.slice(0, -1), path.at(-1)]
      const parent = above.length > 0 ? this.#site(above) : undefined
      if (parent && this.#typeOf(parent.snippet) === 'OS::Heat::ResourceGroup') {
        const { resource_def, index_var } = mapOf(parent.snippet.properties)
        return isObject(resource_def) && 'type' in resource_def && !index_var
          ? { snippet: resource_def, scope: parent.scope }
          : undefined
      }
      const scope = above.length === 0 ? this.#root : parent && this.#inside(above, parent)
      const snippet = scope && own(either(scope.template, 'resources'), name)
      return scope && isObject(snippet) ? { snippet, scope } : undefined
    })
  }
}
