import type { Field, Kind, Row } from '@sextant/resources'
import { memo, useLayoutEffect, useMemo, useRef, useState } from 'react'

import { useShown } from '../../api/use-shown.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { useDrifted } from '../../state/use-tracking.ts'
import { QueryProblem } from '../../ui/Notice.tsx'
import { WordSkeleton } from '../../ui/Skeleton.tsx'
import { cx } from '../../util/cx.ts'
import { count, nameOf } from '../../util/words.ts'
import { Cells, Headings } from './cells.tsx'
import { type Layout, steadyLayout } from './layout.ts'
import { MAX_SELECTED, type Selection } from './selection.ts'
import { Tick } from './Tick.tsx'
import type { Answer } from './use-first-window.ts'
import { ROW_REM, useAnchor, useViewport } from './use-viewport.ts'
import { useWindows } from './use-windows.ts'
import { between } from './windows.ts'

/** How many rows beyond each edge of the screen are drawn, and how many are fetched. */
const DRAWN = 4
const FETCHED = 15

const LINE = 'absolute inset-x-0 flex items-center border-t'

/** The heading is row 1, and its border stands in for that of the first row. */
const placed = (position: number) => ({
  'aria-rowindex': position + 2,
  style: { top: `calc(${position * ROW_REM}rem - 1px)`, height: `${ROW_REM}rem` },
})

interface Props {
  kind: Kind
  answer: Answer
  columns: Field[]
  sort: string
  onSort: (sort: string) => void
  onIntent: (sort: string) => void
  selection?: Selection
}

/** All the rows of a list, of which only those on screen are fetched and drawn. */
export function ScrollingTable({ kind, answer, columns, selection, ...sorting }: Props) {
  const { scope } = useScope()
  const box = useRef<HTMLDivElement>(null)
  const viewport = useViewport(box, kind.name, answer.view)
  const around = (margin: number, total: number) =>
    between(Math.max(0, viewport.top - margin), Math.min(total, viewport.top + viewport.count + margin))
  // The row that last had the focus stays, and with it its open menu or dialog.
  const [held, setHeld] = useState<{ id: string; position: number }>()

  // A list that can be selected whole is fetched whole.
  const whole = answer.list.total <= MAX_SELECTED
  const wanted = whole ? between(0, answer.list.total) : around(FETCHED, answer.list.total)
  const { rows, failed } = useWindows(kind, answer, held ? [...wanted, held.position] : wanted)
  useAnchor(box, answer.view, rows, viewport)

  const heldAt = held && rows.positions.get(held.id)
  if (held && heldAt !== held.position)
    setHeld(heldAt === undefined ? undefined : { ...held, position: heldAt })
  // A row that goes takes the focus with it, which would send the keyboard back to the top of the page.
  const hadHeld = useRef(false)
  useLayoutEffect(() => {
    if (hadHeld.current && !held && document.activeElement === document.body)
      box.current?.focus({ preventScroll: true })
    hadHeld.current = Boolean(held)
  }, [held])
  const drawn = [...new Set([...around(DRAWN, rows.total), ...(held ? [held.position] : [])])]

  const rowsAt = (positions: number[]) => positions.flatMap((position) => rows.at.get(position) ?? [])
  const onScreen = rowsAt(around(0, rows.total))
  useShown(
    scope,
    kind.name,
    onScreen.map(({ id }) => id),
  )

  const drifted = useDrifted(kind.name)
  const selectable = Boolean(selection)
  const layout = useMemo(() => steadyLayout(kind, columns, selectable), [kind, columns, selectable])
  const ticked = new Set(selection?.rows.map(({ id }) => id))
  const all = whole ? rowsAt(wanted) : onScreen
  const tickedOfAll = all.filter(({ id }) => ticked.has(id)).length
  const amount = count(all.length, kind.label, kind.plural)

  return (
    <>
      {failed && <QueryProblem query={failed} />}
      <div
        ref={box}
        tabIndex={-1}
        onScroll={viewport.measure}
        className="scroll-pt-10 overflow-auto rounded-lg border [overflow-anchor:none]"
      >
        <table
          aria-label={kind.plural}
          aria-rowcount={rows.total + 1}
          className={cx('block whitespace-nowrap', columns !== kind.columns && 'min-w-fit')}
        >
          <thead className="sticky top-0 z-1 block border-b bg-sunken">
            <tr aria-rowindex={1} className="flex items-center">
              {selection && (
                <Tick
                  label={whole ? `Select all (${amount})` : `Select the ${amount} on screen`}
                  state={tickedOfAll > 0 && (tickedOfAll === all.length || 'mixed')}
                  onChange={(on) => selection.onTick(on ? all : selection.rows, on)}
                />
              )}
              <Headings kind={kind} layout={layout} {...sorting} />
            </tr>
          </thead>
          <tbody className="relative block" style={{ height: `calc(${rows.total * ROW_REM}rem - 1px)` }}>
            {drawn
              .toSorted((a, b) => a - b)
              .map((position) => {
                const row = rows.at.get(position)
                return row ? (
                  <Line
                    key={`row ${row.id}`}
                    {...{ kind, layout, row, position }}
                    drifted={drifted?.includes(row.id)}
                    ticked={ticked.has(row.id)}
                    onTick={selection?.onTick}
                    onHold={setHeld}
                  />
                ) : (
                  <tr key={position} {...placed(position)} className={LINE}>
                    <td className={selectable ? 'pl-10' : 'pl-4'}>
                      <WordSkeleton />
                    </td>
                  </tr>
                )
              })}
          </tbody>
        </table>
      </div>
    </>
  )
}

interface LineProps {
  kind: Kind
  layout: Layout
  row: Row
  position: number
  drifted?: boolean
  ticked: boolean
  onTick?: Selection['onTick']
  onHold: (held: { id: string; position: number }) => void
}

const SameCells = memo(Cells)

function Line({ position, ticked, onTick, onHold, ...cells }: LineProps) {
  const { kind, row } = cells
  return (
    <tr
      {...placed(position)}
      onFocus={() => onHold({ id: row.id, position })}
      className={`${LINE} hover:bg-sunken has-checked:bg-accent-tint`}
    >
      {onTick && (
        <Tick
          label={`Select ${nameOf(kind.name, row)}`}
          state={ticked}
          onChange={(on) => onTick([row], on)}
        />
      )}
      <SameCells {...cells} />
    </tr>
  )
}
