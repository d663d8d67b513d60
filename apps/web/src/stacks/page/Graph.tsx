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
  useReactFlow,
} from '@xyflow/react'
import { Maximize, Minus, Plus } from 'lucide-react'
import { useEffect, useMemo } from 'react'

import { Button } from '../../ui/Button.tsx'
import { Status, TONES } from '../../ui/Status.tsx'
import { cx } from '../../util/cx.ts'
import { arrowsOf, type Outline, outlineOf, place } from './layout.ts'
import { FoldButton, ResourceName } from './ResourceName.tsx'
import { type Branch, visible } from './tree.ts'
import type { Tree } from './use-tree.ts'

type ResourceNode = Node<{ branch: Branch; tree: Tree }>

const WHOLE = { maxZoom: 1, padding: '24px' } as const
/** Below this nothing can be read, so a large graph starts with a part of it. */
const READABLE = { ...WHOLE, minZoom: 0.5 }

function Card({ id, data: { branch, tree } }: NodeProps<ResourceNode>) {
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

function Zoom({ shape }: { shape: string }) {
  const flow = useReactFlow()
  const { fitView } = flow
  useEffect(() => void fitView(READABLE), [fitView, shape])
  return (
    <Panel position="bottom-left" className="m-2 flex gap-1">
      <Button size="icon" aria-label="Zoom in" onClick={() => void flow.zoomIn()}>
        <Plus />
      </Button>
      <Button size="icon" aria-label="Zoom out" onClick={() => void flow.zoomOut()}>
        <Minus />
      </Button>
      <Button size="icon" aria-label="Show all" onClick={() => void fitView(WHOLE)}>
        <Maximize />
      </Button>
    </Panel>
  )
}

export function Graph({ tree }: { tree: Tree }) {
  // As text, so that the costly layout is kept while only statuses change.
  const shape = JSON.stringify(outlineOf(tree.roots, tree.isOpen))
  const { boxes, arrows } = useMemo(() => {
    const outline: Outline[] = JSON.parse(shape)
    return { boxes: place(outline), arrows: arrowsOf(outline) }
  }, [shape])

  const { nodes, edges } = useMemo(() => {
    const branches = new Map(visible(tree.roots, tree.isOpen).map((branch) => [branch.key, branch]))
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
            data: { branch, tree },
            ...placed,
          },
        ]
      }),
      edges: arrows.map(({ source, target }): Edge => ({
        id: source + target,
        source,
        target,
        ariaLabel: `${nameOf(target)} needs ${nameOf(source)}`,
        markerEnd: { type: MarkerType.ArrowClosed },
      })),
    }
  }, [boxes, arrows, tree])

  return (
    <section aria-label="Dependency graph">
      <div className="h-[max(24rem,100dvh-21rem)] overflow-hidden rounded-lg border">
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          fitView
          fitViewOptions={READABLE}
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
          <Zoom shape={shape} />
        </ReactFlow>
      </div>
      <p className="mt-2 text-xs text-muted">
        An arrow leads from a resource to one that needs it. Drag to move.
      </p>
    </section>
  )
}
