/** From a heap of dropped files, by their paths, to a stack's inputs. */
import { bundle, type Source } from './bundle.ts'
import { isParsed, isTemplate, parse } from './document.ts'
import { isEnvironment } from './environment.ts'
import { relativePath, resolvePath } from './paths.ts'
import { registryReferences, templateReferences } from './references.ts'

export type Heap = Map<string, string>

const USUAL_NAMES = /(^|\/)(main|stack|root|template|index)\.[a-z]+$/i
const depthOf = (path: string) => path.split('/').length

/** `roots`: every template, the likeliest root first. One that has a syntax error is among them. */
export function sortHeap(heap: Heap): { roots: string[]; environments: string[] } {
  const [names, environments] = [new Map<string, string[]>(), new Map<string, string[]>()]
  for (const [path, text] of heap) {
    const claims = /heat_template_version|TemplateFormatVersion/.test(text)
    if (!claims && !/\.(ya?ml|json|env)$/i.test(path)) continue
    const parsed = parse(text)
    if (!isParsed(parsed)) {
      if (claims && /\.(ya?ml|json|template|hot)$/i.test(path)) names.set(path, [])
    } else if (isTemplate(parsed.value))
      names.set(
        path,
        templateReferences(parsed).map(({ name }) => resolvePath(path, name)),
      )
    else if (isEnvironment(parsed.value))
      environments.set(
        path,
        registryReferences(parsed).map(({ name }) => resolvePath(path, name)),
      )
  }
  const named = new Set([...names.values(), ...environments.values()].flat())
  const rankOf = (path: string) => [
    Number(named.has(path)),
    depthOf(path),
    Number(!USUAL_NAMES.test(path)),
    -(names.get(path)?.length ?? 0),
  ]
  const compare = (a: string, b: string) =>
    rankOf(a)
      .map((rank, index) => rank - (rankOf(b)[index] ?? 0))
      .find((difference) => difference !== 0) ?? a.localeCompare(b)
  return { roots: [...names.keys()].toSorted(compare), environments: [...environments.keys()].toSorted() }
}

/** Takes only the files that the root and the environments lead to. Later environments win. */
export function pack(heap: Heap, root: string, environments: string[]): Source {
  const all = Object.fromEntries([...heap].map(([path, text]) => [relativePath(root, path), text]))
  const only = (keys: string[]) =>
    Object.fromEntries(keys.flatMap((key) => (key in all ? [[key, all[key] ?? '']] : [])))
  const usedBy = (source: Source) => Object.keys(bundle(source, { limited: false }).files)
  const Bin = heap.get(root) ?? ''
  const Paths = environments.map((path) => relativePath(root, path))
  const ofTemplate = usedBy({ templateOpts: { Bin, Files: all } })
  const ofEnvironments = usedBy({ environmentOpts: { Paths, Files: all } }).filter(
    (key) => !ofTemplate.includes(key),
  )
  return {
    templateOpts: { Bin, ...(ofTemplate.length > 0 && { Files: only(ofTemplate) }) },
    ...(Paths.length > 0 && { environmentOpts: { Paths, Files: only([...Paths, ...ofEnvironments]) } }),
  }
}
