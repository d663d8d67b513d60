/** Places a stack's resources from left to right, each after those that it needs. */
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre'

import { type Branch, type IsOpen, keyOf } from './tree.ts'

const CARD = { width: 216, height: 56 }
const GAP = 16

/** All that a layout depends on. A new status moves nothing. */
export interface Outline {
  key: string
  neededBy: string[]
  inside: Outline[]
}

export interface Box {
  key: string
  x: number
  y: number
  width: number
  height: number
}

export function outlineOf(branches: Branch[], isOpen: IsOpen): Outline[] {
  const siblings = new Set(branches.map(({ key }) => key))
  return branches.map((branch) => {
    const { path, requiredBy } = branch.resource
    return {
      key: branch.key,
      // Heat lists them in another order each time.
      neededBy: [...new Set(requiredBy)]
        .map((name) => keyOf(path.with(-1, name)))
        .filter((key) => siblings.has(key))
        .toSorted(),
      inside: isOpen(branch) ? outlineOf(branch.children, isOpen) : [],
    }
  })
}

const extentOf = (boxes: Box[]) => ({
  width: Math.max(0, ...boxes.map(({ x, width }) => x + width)),
  height: Math.max(0, ...boxes.map(({ y, height }) => y + height)),
})

function inRanks(boxes: Box[], outlines: Outline[]): Box[] {
  if (boxes.length === 0) return []
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>()
  graph.setGraph({ rankdir: 'LR', nodesep: GAP, ranksep: 3 * GAP, edgesep: GAP / 2 })
  for (const { key, width, height } of boxes) graph.setNode(key, { width, height })
  for (const { key, neededBy } of outlines) for (const other of neededBy) graph.setEdge(key, other, {})
  layout(graph)
  return boxes.map((box) => {
    const { x = 0, y = 0 } = graph.node(box.key)
    return { ...box, x: x - box.width / 2, y: y - box.height / 2 }
  })
}

/** In ranks, the members of a large group would make one endless column. */
function inRows(boxes: Box[], above: Box[]): Box[] {
  const taken = extentOf(above)
  const area = boxes.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0)
  const room = Math.max(taken.width, Math.sqrt(2 * area))
  let bottom = above.length > 0 ? taken.height + GAP : 0
  let [x, y] = [0, bottom]
  return boxes.map((box) => {
    if (x + box.width > room) [x, y] = [0, bottom]
    const placed = { ...box, x, y }
    x += box.width + GAP
    bottom = Math.max(bottom, y + box.height + GAP)
    return placed
  })
}

/** A nested stack is laid out on its own, and is then one large box, which comes before those in it. */
export function place(outlines: Outline[]): Box[] {
  const contents = new Map(outlines.map(({ key, inside }) => [key, place(inside)]))
  const boxes = [...contents].map(([key, inside]): Box => {
    const { width, height } = extentOf(inside)
    const size = inside.length > 0 ? { width: width + 2 * GAP, height: CARD.height + height + GAP } : CARD
    return { key, x: 0, y: 0, ...size }
  })
  const linked = new Set(
    outlines.flatMap(({ key, neededBy }) => (neededBy.length > 0 ? [key, ...neededBy] : [])),
  )
  const ranked = inRanks(
    boxes.filter(({ key }) => linked.has(key)),
    outlines,
  )
  const loose = inRows(
    boxes.filter(({ key }) => !linked.has(key)),
    ranked,
  )
  return [...ranked, ...loose].flatMap((box) => [
    box,
    ...(contents.get(box.key) ?? []).map((inner) => ({
      ...inner,
      x: box.x + GAP + inner.x,
      y: box.y + CARD.height + inner.y,
    })),
  ])
}

export function arrowsOf(outlines: Outline[]): { source: string; target: string }[] {
  return outlines.flatMap(({ key, neededBy, inside }) => [
    ...neededBy.map((target) => ({ source: key, target })),
    ...arrowsOf(inside),
  ])
}
