import type { Kind, Row } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { useNavigate, useParams } from '@tanstack/react-router'
import { Copy, CopyPlus, Download, Lock, LockOpen, Pencil, Trash2 } from 'lucide-react'

import { call, problemOf } from '../api/client.ts'
import { refreshKind } from '../api/queries.ts'
import { panelsOf, whyUnsettled } from '../clusters/commands.ts'
import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { links, type PanelSearch } from '../links.ts'
import { Button } from '../ui/Button.tsx'
import { copyText } from '../ui/Copy.tsx'
import type { Command } from '../ui/Menu.tsx'
import { Modal } from '../ui/Modal.tsx'
import { ProblemNotice } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { toast, toastProblem } from '../ui/toast.tsx'
import { nameOf } from '../util/words.ts'
import { type Downloadable, downloads } from './downloads.ts'
import { whyForeign, whyFrozen, whyOwned, whyPermanent } from './limits.ts'

export function useDownloads(kind: Kind, row: Row) {
  const { scope, info } = useScope()
  const saving = useMutation({ mutationFn: (file: Downloadable) => file.save(scope, row) })

  const commands = (kind.downloads ?? []).map((name): Command => ({
    label: `Download ${downloads[name].label}`,
    icon: Download,
    disabled: whyReadOnly(info, kind) ?? downloads[name].unavailable(row),
    run: () => saving.mutate(downloads[name]),
  }))
  const dialog = saving.variables && (
    <Modal
      title={`The ${saving.variables.label} of ${nameOf(kind.name, row)}`}
      onClose={saving.reset}
      buttons={<Button onClick={saving.reset}>Close</Button>}
    >
      {saving.isPending && <Skeleton />}
      {saving.isError && <ProblemNotice problem={problemOf(saving.error)} />}
      {saving.data}
    </Modal>
  )
  return { commands, dialog }
}

/** What every resource offers. A list's row does not say whether it is protected. */
export function useStockCommands(kind: Kind, row: Row): { edit: Command[]; rest: Command[] } {
  const { scope, info } = useScope()
  const navigate = useNavigate()
  const page = useParams({ strict: false })
  const { id } = row
  const name = nameOf(kind.name, row)
  const disabled = whyReadOnly(info, kind)
  const open = (panel: PanelSearch) => () => void navigate(links.panel({ ...panel, id }))
  const protection = useMutation({
    mutationFn: (on: boolean) =>
      call('setProtection', { ...scope, kind: kind.name, id }, { body: { protected: on } }),
    onSuccess: (reply) => {
      refreshKind(scope, kind.name)
      toast(`${name} is ${reply.protected ? 'protected' : 'no longer protected'}`)
    },
    onError: (error) => toastProblem(`Could not change the protection of ${name}`, problemOf(error)),
  })

  const copy: Command = {
    label: 'Copy ID',
    icon: Copy,
    run: () =>
      void copyText(id).then((copied) =>
        toast(copied ? `Copied the ID of ${name}` : `The ID of ${name}`, copied ? undefined : id),
      ),
  }
  if (!kind.managed) return { edit: [], rest: [copy] }

  const foreign = whyForeign(kind, row, scope.projectId) ?? whyOwned(kind, row)
  const protect: Command = {
    label: row.protected ? 'Remove protection' : 'Protect',
    icon: row.protected ? LockOpen : Lock,
    disabled: disabled ?? foreign,
    run: () => protection.mutate(!row.protected),
  }
  const remove: Command = {
    // Among an instance's volumes, a bare Delete would seem to mean the volume and not its attachment.
    label: page.kind === kind.name ? 'Delete' : `Delete ${kind.label}`,
    icon: Trash2,
    danger: true,
    disabled:
      disabled ?? foreign ?? whyPermanent(kind, row) ?? (row.protected ? 'It is protected' : undefined),
    run: open({ delete: kind.name }),
  }
  const another: Command = {
    label: kind.copyable ? 'Copy' : `${kind.verb ?? 'Create'} another like this`,
    icon: CopyPlus,
    disabled,
    run: () => void navigate(links.panel({ create: kind.name, like: id })),
  }
  const panels = panelsOf(kind, row).map(({ panel, ...command }): Command => ({
    ...command,
    disabled: disabled ?? whyUnsettled(row.status),
    run: () => void navigate(links.panel(panel)),
  }))
  return {
    edit: [
      ...panels,
      ...(kind.copyable ? [another] : []),
      {
        label: 'Edit',
        icon: Pencil,
        disabled: disabled ?? foreign ?? whyFrozen(kind, row),
        run: open({ edit: kind.name }),
      },
    ],
    rest: [
      ...(kind.wizard === 'launch' ? [another] : []),
      copy,
      ...(row.protected === undefined ? [] : [protect]),
      remove,
    ],
  }
}
