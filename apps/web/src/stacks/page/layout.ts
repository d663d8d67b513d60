/** Places a stack's resources from left to right, each after those that it needs. */
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre'

import { type Branch, type IsOpen, keyOf } from './tree.ts'

const CARD = { width: 216, height: 56 }
const GAP = 16
const RANK_GAP = 56
/** Past this, ranks become blocks: one endless column is harder to read than arrows that pass behind cards. */
const MOST_IN_COLUMN = 14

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

export const extentOf = (boxes: Box[]) => ({
  width: Math.max(0, ...boxes.map(({ x, width }) => x + width)),
  height: Math.max(0, ...boxes.map(({ y, height }) => y + height)),
})

const areaOf = (boxes: Box[]) =>
  boxes.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0)

/** Like words in a paragraph that is `room` wide. */
function inRows(boxes: Box[], room: number, left: number, top: number): Box[] {
  let [x, y, bottom] = [0, top, top]
  return boxes.map((box) => {
    if (x + box.width > room) [x, y] = [0, bottom]
    const placed = { ...box, x: left + x, y }
    x += box.width + GAP
    bottom = Math.max(bottom, y + box.height + GAP)
    return placed
  })
}

function inRanks(boxes: Box[], outlines: Outline[]): Box[] {
  if (boxes.length === 0) return []
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>()
  graph.setGraph({ rankdir: 'LR', nodesep: GAP, ranksep: RANK_GAP, edgesep: GAP / 2 })
  for (const { key, width, height } of boxes) graph.setNode(key, { width, height })
  for (const { key, neededBy } of outlines) for (const other of neededBy) graph.setEdge(key, other, {})
  layout(graph)
  const centred = boxes
    .map((box) => ({ x: 0, y: 0, ...graph.node(box.key), box }))
    .toSorted((a, b) => a.x - b.x || a.y - b.y)
  const ranks = [...new Set(centred.map(({ x }) => x))].map((middle) =>
    centred.filter(({ x }) => x === middle).map(({ y, box }) => ({ ...box, y: y - box.height / 2 })),
  )
  const isCrowded = ranks.some((rank) => rank.length > MOST_IN_COLUMN)
  const height = Math.sqrt(areaOf(boxes) / 2)
  let left = 0
  return ranks.flatMap((rank) => {
    const placed = isCrowded
      ? inRows(rank, areaOf(rank) / height, left, 0)
      : rank.map((box) => ({ ...box, x: left }))
    left = extentOf(placed).width + RANK_GAP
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
  const rest = boxes.filter(({ key }) => !linked.has(key))
  const taken = extentOf(ranked)
  const room = Math.max(taken.width, Math.sqrt(2 * areaOf(rest)))
  const loose = inRows(rest, room, 0, ranked.length > 0 ? taken.height + GAP : 0)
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
