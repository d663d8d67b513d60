import { Link } from '@tanstack/react-router'
import { Compass } from 'lucide-react'

import { problemOf } from '../api/client.ts'
import { useTitle } from '../hooks/use-title.ts'
import { links } from '../links.ts'
import { Porch } from '../shell/Porch.tsx'
import { Button, buttonClass } from '../ui/Button.tsx'
import { Empty } from '../ui/Empty.tsx'
import { ProblemNotice } from '../ui/Notice.tsx'

export function NotFound() {
  useTitle('Page not found')
  const home = (
    <Link {...links.home()} className={buttonClass()}>
      Go to the start page
    </Link>
  )
  return (
    <Empty as="h1" icon={Compass} title="Page not found" action={home}>
      Nothing lives at this address.
    </Empty>
  )
}

export function NotFoundPage() {
  return (
    <Porch>
      <NotFound />
    </Porch>
  )
}

export function CrashPage({ error }: { error: unknown }) {
  useTitle('Error')
  return (
    <Porch>
      <h1 className="text-base font-semibold">This page stopped working</h1>
      <ProblemNotice problem={problemOf(error)} />
      <p className="text-muted">Operations that you started go on without it.</p>
      <Button variant="primary" className="w-full" onClick={() => location.reload()}>
        Reload
      </Button>
    </Porch>
  )
}
