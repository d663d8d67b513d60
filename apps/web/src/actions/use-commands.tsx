import type { Kind, Row } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { useNavigate, useParams } from '@tanstack/react-router'
import {
  BookmarkPlus,
  BookmarkX,
  Code,
  Copy,
  CopyPlus,
  Download,
  Lock,
  LockOpen,
  type LucideIcon,
  Pencil,
  Trash2,
} from 'lucide-react'

import { problemOf } from '../api/client.ts'
import { panelsOf, whyUnsettled } from '../clusters/commands.ts'
import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { links, type PanelSearch } from '../links.ts'
import { useProtection, useTracking } from '../state/use-tracking.ts'
import { Button } from '../ui/Button.tsx'
import { copyText } from '../ui/Copy.tsx'
import type { Command } from '../ui/Menu.tsx'
import { ProblemNotice } from '../ui/Notice.tsx'
import { popups } from '../ui/popups.ts'
import { Skeleton } from '../ui/Skeleton.tsx'
import { toast } from '../ui/toast.tsx'
import { nameOf } from '../util/words.ts'
import { type Downloadable, downloads } from './downloads.ts'
import { whyForeign, whyFrozen, whyOwned, whyPermanent } from './limits.ts'

const Modal = popups.part((parts) => parts.Modal)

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

/** What every resource offers. */
export function useStockCommands(kind: Kind, row: Row): { edit: Command[]; rest: Command[] } {
  const { scope, info } = useScope()
  const navigate = useNavigate()
  const page = useParams({ strict: false })
  const { id } = row
  const name = nameOf(kind.name, row)
  const disabled = whyReadOnly(info, kind)
  const open = (panel: PanelSearch) => () => void navigate(links.panel({ ...panel, id }))
  const { tracked, isProtected } = useTracking(kind.name, id)
  const protection = useProtection(kind.name, { id, name })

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
  const locked = isProtected ? 'It is protected' : undefined
  const record = (label: string, icon: LucideIcon, verb: 'adopt' | 'forget', why?: string): Command => ({
    label,
    icon,
    disabled: disabled ?? why,
    run: open({ [verb]: kind.name }),
  })
  const state: Command[] = [
    { label: 'Export as code', icon: Code, run: open({ export: kind.name }) },
    // An edit or a lock tracks only a part of it.
    record(tracked ? 'Adopt again' : 'Adopt', BookmarkPlus, 'adopt', foreign),
    ...(tracked ? [record('Forget', BookmarkX, 'forget', locked)] : []),
    {
      label: isProtected ? 'Remove protection' : 'Protect',
      icon: isProtected ? LockOpen : Lock,
      disabled: disabled ?? foreign,
      run: () => protection.mutate(!isProtected),
    },
  ]
  const remove: Command = {
    // Among an instance's volumes, a bare Delete would seem to mean the volume and not its attachment.
    label: page.kind === kind.name ? 'Delete' : `Delete ${kind.label}`,
    icon: Trash2,
    danger: true,
    disabled: disabled ?? foreign ?? whyPermanent(kind, row) ?? locked,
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
    rest: [...(kind.wizard === 'launch' ? [another] : []), copy, ...state, remove],
  }
}
