/** From a heap of dropped files, by their paths, to a stack's inputs. */
import { isEmpty } from '../compare.ts'
import { bundle, type Source } from './bundle.ts'
import { isParsed, isTemplate, parse } from './document.ts'
import { isEnvironment } from './environment.ts'
import { LIMITS } from './limits.ts'
import { relativePath, resolvePath } from './paths.ts'
import { registryReferences, templateReferences } from './references.ts'

export type Heap = Map<string, string>

type Files = Record<string, string>

/** Enough to get past the limit on nesting, which then refuses the rest. */
const ROUNDS = 2 * LIMITS.nesting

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

/** Adds what is missing from the heap, round by round, since each new file may name more. */
function gather(heap: Heap, root: string, sourceWith: (files: Files) => Source, first: string[] = []): Files {
  const files = new Map<string, string>()
  let wanted = first
  for (let round = 0; round < ROUNDS; round += 1) {
    const before = files.size
    for (const key of wanted) {
      const text = heap.get(resolvePath(root, key))
      if (text !== undefined) files.set(key, text)
    }
    if (round > 0 && files.size === before) break
    const { flaws, strays } = bundle(sourceWith(Object.fromEntries(files)), { limited: false })
    wanted = [...flaws, ...strays].flatMap(({ missing }) => missing ?? [])
  }
  return Object.fromEntries(files)
}

/** Takes only the files that the root and the environments lead to. Later environments win. */
export function pack(heap: Heap, root: string, environments: string[]): Source {
  const Bin = heap.get(root) ?? ''
  const Paths = environments.map((path) => relativePath(root, path))
  const Files = gather(heap, root, (files) => ({ templateOpts: { Bin, Files: files } }))
  const more = Object.entries(
    gather(heap, root, (files) => ({ environmentOpts: { Paths, Files: files } }), Paths),
  )
  return {
    templateOpts: { Bin, ...(!isEmpty(Files) && { Files }) },
    ...(Paths.length > 0 && {
      environmentOpts: {
        Paths,
        Files: Object.fromEntries(more.filter(([key]) => !Object.hasOwn(Files, key))),
      },
    }),
  }
}
