import type { Problem } from '@sextant/resources'
import { useEffect, useState } from 'react'

import { onFirstInput } from '../util/on-demand.ts'
import { RequestId } from './Notice.tsx'
import { popups } from './popups.ts'
import type * as Parts from './ToastList.tsx'

type Manager = typeof Parts.toastManager

/** The manager drops what is added before its viewport listens, so toasts wait for that. */
let listening: (manager: Manager) => void
const manager = new Promise<Manager>((resolve) => (listening = resolve))
let summon: (() => void) | undefined

function withManager(run: (manager: Manager) => void) {
  summon?.()
  void manager.then(run)
}

export function toast(title: string, description?: string) {
  withManager(({ add }) => add({ title, description, timeout: 5000 }))
}

export function toastProblem(title: string, problem: Problem, action?: { label: string; run: () => void }) {
  withManager(({ add, close }) => {
    const id = add({
      type: 'problem',
      title,
      description: (
        <>
          {problem.detail}
          {problem.requestId && <RequestId id={problem.requestId} />}
        </>
      ),
      timeout: 15_000,
      actionProps: action && {
        children: action.label,
        onClick: () => {
          close(id)
          action.run()
        },
      },
    })
  })
}

export function Toasts() {
  const [parts, setParts] = useState<typeof Parts>()
  useEffect(() => {
    summon = () => void popups.load().then(setParts)
    // Screen readers announce only what is added to a region that they already know.
    onFirstInput(summon)
  }, [])
  useEffect(() => parts && listening(parts.toastManager), [parts])
  return parts && <parts.ToastViewport />
}
