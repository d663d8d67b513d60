/** The way back: from what Heat keeps of a stack to inputs that would give the same. */
import { isEmpty } from '../compare.ts'
import type { Inputs } from '../values.ts'
import { bundle, type Source } from './bundle.ts'
import { isParsed, isTemplate, mapOf, parse, write } from './document.ts'
import { MASK } from './environment.ts'
import { relativePath } from './paths.ts'
import { rewrite, templateReferences } from './references.ts'

export interface Stored {
  template: Inputs
  files: Record<string, string>
  environment: Inputs
}

const without = (map: Inputs, drop: (value: unknown, key: string) => boolean) =>
  Object.fromEntries(Object.entries(map).filter(([key, value]) => !drop(value, key)))

/** Heat's environment, less the parameters, which are an input of their own, and what Heat fills in. */
export function settingsOf({ parameters: _parameters, ...environment }: Inputs): Inputs {
  // Heat registers each nested template as itself.
  const registry = without(
    mapOf(environment.resource_registry),
    (value, key) => isEmpty(value) || value === key,
  )
  return without({ ...environment, resource_registry: registry }, isEmpty)
}

function withRelativeNames(key: string, text: string): string {
  const parsed = key.includes('/') ? parse(text) : undefined
  return isParsed(parsed) && isTemplate(parsed.value)
    ? rewrite(parsed.text, templateReferences(parsed), ({ name }) => relativePath(key, name))
    : text
}

/** Comments are lost in the root template and the environment, since Heat keeps those parsed. */
export function unbundle({ template, files, environment }: Stored): Source {
  const all = Object.fromEntries(
    Object.entries(files).map(([key, text]) => [key, withRelativeNames(key, text)]),
  )
  const settings = settingsOf(environment)
  const parameter_defaults = without(mapOf(settings.parameter_defaults), (value) => value === MASK)
  const shown = without({ ...settings, parameter_defaults }, isEmpty)
  const [Bin, environmentText] = [write(template), isEmpty(shown) ? undefined : write(shown)]
  // An update leaves behind the files that it no longer names.
  const usedBy = (source: Source, except: string[] = []) => {
    const used = bundle(source, { limited: false }).files
    const entries = Object.entries(all).filter(([key]) => Object.hasOwn(used, key) && !except.includes(key))
    return entries.length > 0 ? { Files: Object.fromEntries(entries) } : {}
  }
  const templateOpts = { Bin, ...usedBy({ templateOpts: { Bin, Files: all } }) }
  const source = { environmentOpts: { Bin: environmentText, Files: all } }
  return {
    templateOpts,
    environmentOpts: environmentText
      ? { Bin: environmentText, ...usedBy(source, Object.keys(templateOpts.Files ?? {})) }
      : undefined,
  }
}
