/**
 * Turns files that name each other by relative paths into what Heat takes: one flat map, in which every
 * name is spelled the same wherever it is used.
 */
import type { ParameterForm } from '../api/stacks.ts'
import type { Inputs } from '../values.ts'
import { type Flaw, isParsed, isTemplate, parse, type Parsed, tidy } from './document.ts'
import { environmentFlaws, mergeEnvironments, withExactNumbers } from './environment.ts'
import { bytesOf, inKiB, LIMITS } from './limits.ts'
import { formOf } from './parameters.ts'
import { isUrl, resolvePath } from './paths.ts'
import { type Reference, registryReferences, rewrite, templateReferences } from './references.ts'

/** A stack's `templateOpts` and `environmentOpts`, with no secret masked. */
export interface Source {
  templateOpts?: { Bin?: string; URL?: string; Files?: Record<string, string> }
  environmentOpts?: { Bin?: string; Paths?: string[]; Files?: Record<string, string> }
}

export type SourceFlaw = Flaw & {
  input: keyof Source
  /** The file that would mend it. */
  missing?: string
}

export interface Bundle {
  /** Left out for a URL, and for text that cannot be read. */
  template?: { text: string; value: Inputs; form: ParameterForm }
  /** Those that are used. */
  files: Record<string, string>
  environment: Inputs
  /** What each environment says, by its path. That of `Bin` is the empty one. */
  environments: Map<string, Inputs>
  /** The names of the parameters that any template hides. */
  hidden: Set<string>
  flaws: SourceFlaw[]
  /** References that were found only by Heat's own rule, which ignores the folder of the file that names them. */
  strays: SourceFlaw[]
}

const isFetched = (key: string) => /^https?:\/\//i.test(key)

class Bundler {
  readonly result: Bundle = {
    files: {},
    environment: {},
    environments: new Map(),
    hidden: new Set(),
    flaws: [],
    strays: [],
  }
  readonly #given: Map<string, string>
  readonly #sent = new Map<string, string>()
  /** How many levels of stacks each template makes, itself included. */
  readonly #heights = new Map<string, number>()
  #input: keyof Source = 'templateOpts'

  constructor(files: Record<string, string>) {
    this.#given = new Map(Object.entries(files).map(([name, text]) => [resolvePath('', name), text]))
  }

  #blame(...flaws: (Flaw & { missing?: string })[]): undefined {
    this.result.flaws.push(...flaws.map((flaw) => ({ ...flaw, input: this.#input })))
    return undefined
  }

  #parse(text: string, file?: string): Parsed | undefined {
    const parsed = parse(text, file)
    return isParsed(parsed) ? parsed : this.#blame(...parsed)
  }

  #keyOf({ name, as, line, base }: Reference, file?: string): string | undefined {
    const key = resolvePath(base ? resolvePath(file ?? '', `${base}_`) : (file ?? ''), name)
    if (as === 'misnamed')
      return this.#blame({
        file,
        line,
        message: `Heat takes ${name} for a template only if its name ends in .yaml or .template.`,
      })
    if (this.#given.has(key) || (as === 'template' && isFetched(key))) return key
    const advice = isUrl(key) ? ' Heat fetches no such file, so add one under exactly that name.' : ''
    const flaw = { file, line, missing: key, message: `${key} is missing.${advice}` }
    const flat = resolvePath('', name)
    if (!this.#given.has(flat)) return this.#blame(flaw)
    this.result.strays.push({ ...flaw, input: this.#input })
    return flat
  }

  /** Takes in all that a document names, and gives its text with those names as Heat will know them. */
  #follow(parsed: Parsed, references: Reference[], file: string | undefined, trail: string[]) {
    const keys = new Map<Reference, string>()
    let height = 0
    for (const reference of references) {
      const key = this.#keyOf(reference, file)
      if (key === undefined) continue
      keys.set(reference, key)
      if (reference.as === 'file') this.#addFile(key, trail)
      else if (trail.includes(key)) {
        const circle = [...trail.slice(trail.indexOf(key)), key].join(' → ')
        this.#blame({
          file,
          line: reference.line,
          message: `These templates nest each other without end: ${circle}.`,
        })
      } else height = Math.max(height, this.#addTemplate(key, trail))
    }
    return {
      height,
      text: rewrite(parsed.text, references, (reference) => keys.get(reference) ?? reference.name),
    }
  }

  #template(text: string, file: string | undefined, trail: string[]) {
    const parsed = this.#parse(text, file)
    if (!parsed) return undefined
    if (!isTemplate(parsed.value))
      return this.#blame({
        file,
        line: 1,
        message: 'A template needs a heat_template_version, such as 2021-04-16.',
      })
    const form = formOf(parsed.value)
    for (const { name, hidden } of form.parameters) if (hidden) this.result.hidden.add(name)
    return { form, parsed, ...this.#follow(parsed, templateReferences(parsed), file, trail) }
  }

  #addTemplate(key: string, trail: string[]): number {
    const text = this.#given.get(key)
    if (text !== undefined && !this.#heights.has(key)) {
      this.#heights.set(key, 1)
      const nested = this.#template(text, key, [...trail, key])
      this.#heights.set(key, 1 + (nested?.height ?? 0))
      this.#sent.set(key, nested?.text ?? text)
    }
    return this.#heights.get(key) ?? 1
  }

  /** A file that is itself a template, as for a remote stack, has names of its own. */
  #addFile(key: string, trail: string[]): void {
    if (this.#sent.has(key) || this.#heights.has(key)) return
    const text = tidy(this.#given.get(key) ?? '')
    const bytes = bytesOf(text)
    if (bytes > LIMITS.fileBytes)
      this.#blame({
        file: key,
        message: `It is ${inKiB(bytes)}, and the limit is ${inKiB(LIMITS.fileBytes)}.`,
      })
    const parsed = text.includes('heat_template_version') ? parse(text) : undefined
    if (isParsed(parsed) && isTemplate(parsed.value)) this.#addTemplate(key, trail)
    else this.#sent.set(key, text)
  }

  #checkHeight(height = 0): void {
    if (height > LIMITS.nesting)
      this.#blame({ message: `Its templates nest ${height} deep, and the limit is ${LIMITS.nesting}.` })
  }

  /** The value that Heat will read, once the names have changed. */
  #reread(parsed: Parsed, text: string): Parsed {
    const again = text === parsed.text ? parsed : parse(text)
    return isParsed(again) ? again : parsed
  }

  addRoot(text: string): void {
    const root = this.#template(text, undefined, [])
    this.#checkHeight(root?.height)
    this.result.template = root && {
      text: root.text,
      form: root.form,
      value: this.#reread(root.parsed, root.text).value,
    }
  }

  /** Which of these a template at a URL names, only Heat will find out. */
  addAll(names: string[]): void {
    for (const name of names) this.#addFile(resolvePath('', name), [])
  }

  addEnvironment(path: string, given = this.#given.get(path)): void {
    this.#input = 'environmentOpts'
    const file = path || undefined
    if (given === undefined)
      return this.#blame({ missing: path, message: `The environment ${path} is missing.` })
    const parsed = this.#parse(given, file)
    if (!parsed) return
    this.#blame(...environmentFlaws(parsed, file))
    const { text, height } = this.#follow(parsed, registryReferences(parsed), file, [])
    this.#checkHeight(height)
    this.result.environments.set(path, withExactNumbers(this.#reread(parsed, text)))
  }

  finish(): Bundle {
    const { template, environments } = this.result
    const lists =
      template?.form.parameters.filter(({ type }) => type === 'list').map(({ name }) => name) ?? []
    const environment = mergeEnvironments([...environments.values()], lists)
    return { ...this.result, environment, files: Object.fromEntries(this.#sent) }
  }
}

function excessOf(texts: string[], files: number): string | undefined {
  if (files > LIMITS.files) return `There are ${files} files, and the limit is ${LIMITS.files}.`
  const bytes = texts.reduce((sum, text) => sum + bytesOf(text), 0)
  return bytes > LIMITS.totalBytes
    ? `The files come to ${inKiB(bytes)}, and the limit is ${inKiB(LIMITS.totalBytes)}.`
    : undefined
}

/** `limited: false` is for a heap of files, of which only those that turn out to be used will count. */
export function bundle({ templateOpts = {}, environmentOpts = {} }: Source, { limited = true } = {}): Bundle {
  const files = { ...templateOpts.Files, ...environmentOpts.Files }
  const bundler = new Bundler(files)
  const texts = [templateOpts.Bin ?? '', environmentOpts.Bin ?? '', ...Object.values(files)]
  const twice = Object.keys(templateOpts.Files ?? {}).find(
    (name) => templateOpts.Files?.[name] !== files[name],
  )
  const clash =
    twice && `${twice} is given twice, with the template and with the environment, and the two differ.`
  const message = clash ?? (limited ? excessOf(texts, Object.keys(files).length) : undefined)
  if (message) return { ...bundler.result, flaws: [{ input: 'templateOpts', message }] }

  if (templateOpts.Bin !== undefined) bundler.addRoot(templateOpts.Bin)
  else if (templateOpts.URL) bundler.addAll(Object.keys(templateOpts.Files ?? {}))
  for (const path of environmentOpts.Paths ?? []) bundler.addEnvironment(resolvePath('', path))
  if (environmentOpts.Bin !== undefined) bundler.addEnvironment('', environmentOpts.Bin)
  return bundler.finish()
}
