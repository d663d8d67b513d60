import './graph.css'
import { describeStatus } from '@sextant/resources'
import {
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Panel,
  Position,
  ReactFlow,
  useViewportStore,
  useReactFlow,
} from '@xyflow/react'
import { Maximize, Minus, Plus } from 'lucide-react'
import { useEffect, useEffectEvent, useMemo, useState } from 'react'

import { Button } from '../../ui/Button.tsx'
import { Status, TONES } from '../../ui/Status.tsx'
import { cx } from '../../util/cx.ts'
import { arrowsOf, type Box, extentOf, type Outline, outlineOf, place } from './layout.ts'
import { FoldButton, ResourceName } from './ResourceName.tsx'
import { type Branch, visible } from './tree.ts'
import type { Tree } from './use-tree.ts'

type ResourceNode = Node<{ branch: Branch; tree: Tree; isChosen: boolean }>

const WHOLE = { maxZoom: 1, padding: '24px' } as const
/** Below this nothing can be read, so a large graph starts with a part of it. */
const READABLE = { ...WHOLE, minZoom: 0.6 }
/** More arrows than this are faint, until a resource is chosen. */
const CLEAR_UP_TO = 60

function Card({ id, data: { branch, tree, isChosen } }: NodeProps<ResourceNode>) {
  const flow = useReactFlow()
  const { path, type, status, statusReason } = branch.resource
  const open = tree.isOpen(branch)
  const { tone } = describeStatus(status)
  return (
    <div
      title={[path.join(' / '), type, statusReason].filter(Boolean).join('\n')}
      className={cx(
        'pointer-events-auto size-full rounded-lg border px-2.5 py-1.75',
        open ? 'border-dashed border-edge bg-page' : TONES[tone].tint,
        isChosen && 'outline-2 outline-accent',
        !open && branch.size > 0 && 'shadow-[3px_3px_0_var(--color-edge)]',
      )}
      onFocus={({ target }) => {
        if (target.matches(':focus-visible')) void flow.fitView({ ...READABLE, nodes: [{ id }] })
      }}
    >
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <div className="flex gap-1">
        {branch.size > 0 && <FoldButton branch={branch} tree={tree} />}
        <span className="truncate font-medium">
          <ResourceName branch={branch} />
        </span>
        {branch.size > 0 && (
          <span className="ml-1 shrink-0 text-xs leading-5 text-muted">{branch.size} inside</span>
        )}
      </div>
      <div className="mt-0.5 flex gap-2 text-xs">
        <Status status={status} />
        <span className="truncate text-muted">{type.replace(/^OS::/, '')}</span>
      </div>
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </div>
  )
}

const NODE_TYPES = { resource: Card }

interface ToolsProps {
  boxes: Box[]
  branches: Branch[]
  chosen?: string
  onChoose: (key: string) => void
}

function Tools({ boxes, branches, chosen, onChoose }: ToolsProps) {
  const flow = useReactFlow()
  const width = useViewportStore((state) => state.width)
  const height = useViewportStore((state) => state.height)

  /** All of it if that can be read. Otherwise what is chosen, what failed, or the start. */
  const frame = useEffectEvent(() => {
    const whole = extentOf(boxes)
    const { minZoom: zoom } = READABLE
    const failed = branches.find(
      ({ resource, holdsFailure }) => !holdsFailure && describeStatus(resource.status).tone === 'bad',
    )
    const target = boxes.find(({ key }) => key === (chosen ?? failed?.key))
    if (whole.width * zoom < width && whole.height * zoom < height) void flow.fitView(WHOLE)
    else if (target) void flow.fitView({ ...READABLE, maxZoom: 0.75, nodes: [{ id: target.key }] })
    else void flow.setViewport({ x: 16, y: Math.min(56, height / 2 - (boxes[0]?.y ?? 0) * zoom), zoom })
  })
  useEffect(() => frame(), [boxes, width, height])

  return (
    <Panel position="top-right" className="m-2! flex gap-1">
      <select
        aria-label="Go to a resource"
        className="control w-44"
        value={chosen ?? ''}
        onChange={({ target: { value } }) => {
          onChoose(value)
          if (value) void flow.fitView({ ...WHOLE, nodes: [{ id: value }] })
        }}
      >
        <option value="">Go to…</option>
        {branches.map(({ key, resource }) => (
          <option key={key} value={key}>
            {resource.path.join(' / ')}
          </option>
        ))}
      </select>
      <Button size="icon" aria-label="Zoom in" onClick={() => void flow.zoomIn()}>
        <Plus />
      </Button>
      <Button size="icon" aria-label="Zoom out" onClick={() => void flow.zoomOut()}>
        <Minus />
      </Button>
      <Button size="icon" aria-label="Show all" onClick={() => void flow.fitView(WHOLE)}>
        <Maximize />
      </Button>
    </Panel>
  )
}

export function Graph({ tree }: { tree: Tree }) {
  const [chosen, setChosen] = useState<string>()
  const shown = useMemo(() => visible(tree.roots, tree.isOpen), [tree])
  // As text, so that the costly layout is kept while only statuses change.
  const shape = JSON.stringify(outlineOf(tree.roots, tree.isOpen))
  const { boxes, arrows } = useMemo(() => {
    const outline: Outline[] = JSON.parse(shape)
    return { boxes: place(outline), arrows: arrowsOf(outline) }
  }, [shape])

  const { nodes, edges } = useMemo(() => {
    const branches = new Map(shown.map((branch) => [branch.key, branch]))
    const nameOf = (key: string) => branches.get(key)?.resource.path.join(' / ')
    return {
      nodes: boxes.flatMap(({ key, x, y, ...size }): ResourceNode[] => {
        const branch = branches.get(key)
        if (!branch) return []
        // The arrows in a nested stack pass over its box.
        const zIndex = tree.isOpen(branch) ? -1 : 0
        const placed = { position: { x, y }, ...size, measured: size, zIndex }
        return [
          {
            id: key,
            type: 'resource',
            ariaRole: 'group',
            ariaLabel: nameOf(key),
            data: { branch, tree, isChosen: key === chosen },
            ...placed,
          },
        ]
      }),
      edges: arrows.map(({ source, target }): Edge => ({
        id: source + target,
        source,
        target,
        ariaLabel: `${nameOf(target)} needs ${nameOf(source)}`,
        className: [source, target].includes(chosen ?? '')
          ? 'chosen'
          : arrows.length > CLEAR_UP_TO
            ? 'opacity-25'
            : '',
        markerEnd: { type: MarkerType.ArrowClosed },
      })),
    }
  }, [boxes, arrows, tree, shown, chosen])

  return (
    <section aria-label="Dependency graph">
      <div className="h-[max(24rem,100dvh-22rem)] overflow-hidden rounded-lg border">
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          onNodeClick={(_, { id }) => setChosen(id)}
          onPaneClick={() => setChosen(undefined)}
          minZoom={0.05}
          maxZoom={1.5}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          disableKeyboardA11y
          zoomOnScroll={false}
          zoomOnDoubleClick={false}
          preventScrolling={false}
        >
          <Tools
            boxes={boxes}
            branches={shown}
            chosen={chosen}
            onChoose={(key) => setChosen(key || undefined)}
          />
        </ReactFlow>
      </div>
      <p className="mt-2 text-xs text-muted">
        An arrow leads from a resource to one that needs it. Choose a resource to mark its arrows, and drag to
        move.
      </p>
    </section>
  )
}
