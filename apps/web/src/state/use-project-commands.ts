import { useNavigate, useParams } from '@tanstack/react-router'
import { BookmarkPlus, ClipboardPaste, Code } from 'lucide-react'

import { useScope } from '../hooks/use-scope.ts'
import { ALL, links, type PanelSearch } from '../links.ts'

export function useProjectCommands() {
  const navigate = useNavigate()
  const { kind = ALL } = useParams({ strict: false })
  const disabled = useScope().info.readOnly ?? undefined
  const open = (panel: PanelSearch) => () => void navigate(links.panel(panel))
  return {
    adopt: { label: 'Adopt the project', icon: BookmarkPlus, disabled, run: open({ adopt: ALL }) },
    import: { label: 'Adopt by import ID', icon: ClipboardPaste, disabled, run: open({ import: kind }) },
    export: {
      label: 'Export the project as code',
      icon: Code,
      disabled: undefined,
      run: open({ export: ALL }),
    },
  }
}
