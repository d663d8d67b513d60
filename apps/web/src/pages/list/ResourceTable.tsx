import type { Field, Kind, Row } from '@sextant/resources'

import { Cells, Headings } from './cells.tsx'
import { contentLayout } from './layout.ts'

/** A few rows, all at once. */
export function ResourceTable({ kind, rows, columns }: { kind: Kind; rows: Row[]; columns: Field[] }) {
  const layout = contentLayout(kind, columns)
  return (
    <table aria-label={kind.plural} className="w-full whitespace-nowrap">
      <thead>
        <tr>
          <Headings kind={kind} layout={layout} />
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} className="h-10 border-t hover:bg-sunken">
            <Cells kind={kind} layout={layout} row={row} />
          </tr>
        ))}
      </tbody>
    </table>
  )
}
