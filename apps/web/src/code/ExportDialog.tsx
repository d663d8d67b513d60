import { EXPORT_FORMATS, type ExportFormat, findKind } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { useState } from 'react'

import { call } from '../api/client.ts'
import { apiQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { Button } from '../ui/Button.tsx'
import { Modal } from '../ui/Modal.tsx'
import { saveFile } from '../util/files.ts'
import { count, labelOf } from '../util/words.ts'
import { CodeView } from './CodeView.tsx'
import { useFormat } from './formats.ts'

const FILES: Record<ExportFormat, { name: string; where: string; command: string }> = {
  opentofu: { name: 'main.tf', where: 'in an empty folder', command: 'tofu init && tofu plan' },
  'pulumi-ts': {
    name: 'index.ts',
    where: 'in a Pulumi project that has @pulumi/openstack',
    command: 'pulumi preview',
  },
  'pulumi-yaml': { name: 'Pulumi.yaml', where: 'in an empty folder', command: 'pulumi preview' },
}

interface Props {
  /** Without them, the project. */
  resources?: { kind: string; id: string }[]
  onClose: () => void
}

function titleOf(resources: NonNullable<Props['resources']>): string {
  const [kind, ...others] = new Set(resources.map((each) => each.kind))
  if (!kind || others.length > 0) return count(resources.length, 'resource')
  return count(resources.length, labelOf(kind), findKind(kind)?.plural)
}

export function ExportDialog({ resources: given, onClose }: Props) {
  const { scope } = useScope()
  const choice = useFormat(EXPORT_FORMATS)
  const resources = given?.map(({ kind, id }) => ({ kind, id }))
  const tracked = useQuery({ ...apiQuery('listTracked', scope), enabled: !resources, staleTime: 0 })
  const isNoneTracked = !resources && tracked.data?.items.length === 0
  const [wantsAll, setWantsAll] = useState(false)
  const all = wantsAll || isNoneTracked
  const body = { format: choice.format, ...(resources ? { resources } : { all }) }
  const query = useQuery({
    queryKey: ['exportSelection', scope, body],
    queryFn: () => call('exportSelection', scope, { body }),
    enabled: resources !== undefined || tracked.isFetchedAfterMount,
    gcTime: 0,
  })
  const file = FILES[choice.format]
  const buttons = (
    <>
      <Button onClick={onClose}>Close</Button>
      <Button variant="primary" busy={!query.isSuccess} onClick={() => saveFile(file.name, query.data ?? '')}>
        <Download />
        Download {file.name}
      </Button>
    </>
  )
  return (
    <Modal
      wide
      title={`Export ${resources ? titleOf(resources) : 'the project'}`}
      onClose={onClose}
      buttons={buttons}
    >
      {isNoneTracked ? (
        <p className="text-muted">Nothing is tracked yet, so this is everything in the project.</p>
      ) : (
        !resources && (
          <label className="flex w-fit items-center gap-2">
            <input
              type="checkbox"
              className="size-4 shrink-0"
              checked={all}
              onChange={({ target }) => setWantsAll(target.checked)}
            />
            Include what is not tracked
          </label>
        )
      )}
      <CodeView choice={choice} query={query} />
      <p className="text-muted">
        Save it {file.where}, then run <code className="code whitespace-nowrap text-ink">{file.command}</code>{' '}
        to see what it imports.
      </p>
    </Modal>
  )
}
