import { type Field, type Kind, leadingColumns, type ResourceList } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { Columns3, Download } from 'lucide-react'
import { lazy, Suspense } from 'react'

import { call, problemOf } from '../../api/client.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { Button, buttonClass } from '../../ui/Button.tsx'
import { Menu } from '../../ui/Menu.tsx'
import { toastProblem } from '../../ui/toast.tsx'
import { safeFileName, saveFile } from '../../util/files.ts'
import type { View } from './page-query.ts'

const ColumnChoices = lazy(async () => ({ default: (await import('./ColumnChoices.tsx')).ColumnChoices }))

interface Props {
  kind: Kind
  view: View
  list?: ResourceList
  columns: Field[]
  onColumns: (names?: string) => void
}

export function Tools({ kind, view, list, columns, onColumns }: Props) {
  const { scope } = useScope()
  const names = [...leadingColumns(kind), ...columns].map(({ name }) => name)
  const download = useMutation({
    mutationFn: () =>
      call(
        'exportList',
        { ...scope, kind: kind.name },
        { query: { ...view, columns: [...names, 'id'].join() } },
      ),
    // Reading the reply as text drops the byte order mark, which Excel needs.
    onSuccess: (text) => saveFile(`${safeFileName(kind.plural, kind.name)}.csv`, `\uFEFF${text}`),
    onError: (error) => toastProblem(`Could not export the ${kind.plural}`, problemOf(error)),
  })
  return (
    <>
      <Menu
        label="Columns"
        className={`${buttonClass()} max-sm:w-8 max-sm:px-0`}
        trigger={
          <>
            <Columns3 className="size-3.5" />
            <span className="max-sm:hidden">Columns</span>
          </>
        }
      >
        <Suspense>
          <ColumnChoices kind={kind} sample={list?.items ?? []} columns={columns} onChange={onColumns} />
        </Suspense>
      </Menu>
      <Button
        aria-label="Export CSV"
        className="max-sm:w-8 max-sm:px-0"
        busy={download.isPending}
        onClick={() => download.mutate()}
      >
        <Download className="size-3.5" />
        <span className="max-sm:hidden">{download.isPending ? 'Exporting…' : 'Export CSV'}</span>
      </Button>
    </>
  )
}
