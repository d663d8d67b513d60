/** What a draft comes to: the inputs to send, the part that each file plays, and what is wrong. */
import { deepEqual, type Inputs, isEmpty, type ParameterForm, SECRET } from '@sextant/resources'
import {
  bundle,
  pack,
  relativePath,
  resolvePath,
  type Source,
  type SourceFlaw,
} from '@sextant/resources/heat'

import { type Draft, type DraftFile, ENVIRONMENT, fileAt, heapOf, TEMPLATE } from './draft.ts'

export interface Finding {
  /** Of the file in the draft. */
  path: string
  line?: number
  message: string
  /** The path of the file that would mend it. */
  missing?: string
  /** Heat would take it as it is. */
  harmless?: boolean
}

export interface Survey {
  /** With the masks of secret texts. */
  inputs: { templateOpts: Inputs; environmentOpts?: Inputs }
  /** Without those texts. */
  source: Source
  /** Left out while the template cannot be read. */
  form?: ParameterForm
  environment: Inputs
  hasSecretText: boolean
  used: Set<string>
  findings: Finding[]
}

/** The pasted environment names files as the root template does. */
const keyOf = ({ root }: Draft, path: string) => (path === ENVIRONMENT ? path : relativePath(root, path))

const tidied = <T extends object>(block: T) =>
  Object.fromEntries(Object.entries(block).filter(([, value]) => !isEmpty(value))) as T

function sourceOf(draft: Draft, hasSecretText: boolean): Source {
  const { root, files } = draft
  const placeOf = (path: string) => (path === ENVIRONMENT ? resolvePath(root, path) : path)
  const heap = heapOf(files.map((file) => ({ ...file, path: placeOf(file.path) })))
  if (draft.mode === 'url') heap.delete(root)
  const environments = draft.environments
    .filter((path) =>
      path === ENVIRONMENT ? fileAt(draft, path)?.text?.trim() : !fileAt(draft, path)?.keptAs,
    )
    .map(placeOf)
  const { templateOpts, environmentOpts: { Paths = [], Files = {} } = {} } = pack(heap, root, environments)
  const { [ENVIRONMENT]: Bin, ...named } = Files
  const stored = (input: keyof Source) =>
    Object.fromEntries(
      [...heapOf(files.filter(({ storedIn }) => storedIn === input))].map(([path, text]) => [
        keyOf(draft, path),
        text,
      ]),
    )
  return {
    templateOpts:
      draft.mode === 'url' ? tidied({ URL: draft.url.trim(), Files: stored('templateOpts') }) : templateOpts,
    environmentOpts: tidied({
      Bin,
      Paths: Paths.filter((path) => path !== ENVIRONMENT),
      Files: { ...(hasSecretText && stored('environmentOpts')), ...named },
    }),
  }
}

function withMasks(draft: Draft, secrets: DraftFile[], { environmentOpts }: Source): Inputs | undefined {
  const names = secrets.flatMap(({ keptAs }) => keptAs ?? [])
  const masks = names.filter((name) => name !== ENVIRONMENT).map((name) => [name, SECRET] as const)
  const masked = tidied({
    Bin: names.includes(ENVIRONMENT) ? SECRET : environmentOpts?.Bin,
    Paths: draft.environments
      .filter((path) => path !== ENVIRONMENT)
      .map((path) => fileAt(draft, path)?.keptAs ?? keyOf(draft, path)),
    Files: { ...environmentOpts?.Files, ...Object.fromEntries(masks) },
  })
  return isEmpty(masked) ? undefined : masked
}

function findingOf(draft: Draft, { file, line, message, missing: key, input }: SourceFlaw): Finding {
  const nameless = input === 'environmentOpts' && fileAt(draft, ENVIRONMENT) ? ENVIRONMENT : draft.root
  const missing = key && resolvePath(draft.root, key)
  return {
    path: file ? resolvePath(draft.root, file) : nameless,
    line,
    missing,
    message: (missing && fileAt(draft, missing)?.unreadable) ?? message,
  }
}

/** Why there is no template, although files were dropped. */
function whyBlank({ files, root }: Draft): string | undefined {
  const candidates = files.filter(({ path, is }) => !is || path === root)
  const unreadable = candidates.find(
    (file) => file.unreadable && (file.path === root || /\.(ya?ml|json|template)$/i.test(file.path)),
  )
  const none = candidates.length > 1 && root === TEMPLATE
  return unreadable?.unreadable ?? (none ? 'None of these files has a heat_template_version.' : undefined)
}

function measure(draft: Draft): Survey {
  const secrets = draft.files.filter(({ path, keptAs }) => keptAs && draft.environments.includes(path))
  const hasSecretText = secrets.length > 0
  const source = sourceOf(draft, hasSecretText)
  const { template, files, environment, flaws, strays } = bundle(source)
  const isBlank = draft.mode === 'text' && !fileAt(draft, draft.root)?.text?.trim()
  const blank = isBlank && whyBlank(draft)
  const findings = [
    ...(blank ? [{ path: draft.root, message: blank }] : []),
    ...flaws
      .filter(({ input }) => !isBlank || input !== 'templateOpts')
      .map((flaw) => findingOf(draft, flaw)),
    ...strays.map((stray) => ({ ...findingOf(draft, stray), harmless: !draft.dropped })),
  ]
  const sent = { ...files, ...source.templateOpts?.Files, ...source.environmentOpts?.Files }
  const fetched = draft.fetched?.url === draft.url.trim() ? draft.fetched.form : undefined
  return {
    inputs: { templateOpts: source.templateOpts ?? {}, environmentOpts: withMasks(draft, secrets, source) },
    source,
    form: draft.mode === 'url' ? fetched : template?.form,
    environment,
    hasSecretText,
    used: new Set(Object.keys(sent).map((key) => resolvePath(draft.root, key))),
    findings,
  }
}

/** Reading every file is slow, and a form asks again at each key that is pressed in any of its fields. */
export function surveyor(): (draft: Draft) => Survey {
  let last: { draft: Draft; survey: Survey } | undefined
  return (draft) => {
    if (!last || !deepEqual(last.draft, draft)) last = { draft, survey: measure(draft) }
    return last.survey
  }
}
