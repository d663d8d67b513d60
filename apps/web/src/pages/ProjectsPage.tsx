import type { Session } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link, Navigate, useParams } from '@tanstack/react-router'
import { ChevronRight, Folder } from 'lucide-react'
import { useState } from 'react'

import { problemOf } from '../api/client.ts'
import { apiQuery } from '../api/queries.ts'
import { useSignOut } from '../hooks/use-sign-out.ts'
import { useTitle } from '../hooks/use-title.ts'
import { links } from '../links.ts'
import { Porch } from '../shell/Porch.tsx'
import { Button } from '../ui/Button.tsx'
import { Notice, QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { lastScope } from '../util/last-scope.ts'

const FILTER_FROM = 8

export function ProjectsPage() {
  useTitle('Choose a project')
  const { cloud } = useParams({ from: '/clouds/$cloud' })
  const session = useQuery(apiQuery('getSession', { cloud }))
  const signOut = useSignOut(cloud)
  const failed = session.isError && problemOf(session.error).status !== 401
  return (
    <Porch cloud={cloud}>
      <h1 className="text-lg font-semibold tracking-tight">Choose a project</h1>
      {failed ? (
        <QueryProblem query={session} />
      ) : session.isSuccess ? (
        <Projects cloud={cloud} session={session.data} />
      ) : (
        <Skeleton />
      )}
      {session.data && (
        <p className="flex items-center justify-between gap-2 text-muted">
          <span className="truncate">Signed in as {session.data.user.name}</span>
          <Button size="small" onClick={signOut} className="text-ink">
            Sign out
          </Button>
        </p>
      )}
    </Porch>
  )
}

function Projects({ cloud, session: { projects, regions } }: { cloud: string; session: Session }) {
  const [filter, setFilter] = useState('')
  const last = lastScope.read()
  const region = regions.find((each) => each === last?.region) ?? regions[0]
  if (projects.length === 0) {
    return (
      <Notice tone="warning" title="You have no projects">
        <p>You are signed in, but have no role in any project. Ask an administrator of {cloud} for one.</p>
      </Notice>
    )
  }
  if (region === undefined) {
    return (
      <Notice tone="warning" title="This cloud lists no regions">
        Its service catalog is empty.
      </Notice>
    )
  }
  const obvious =
    projects.length === 1
      ? projects[0]
      : projects.find(({ id }) => last?.cloud === cloud && id === last.projectId)
  if (obvious) return <Navigate {...links.dashboard({ cloud, projectId: obvious.id, region })} replace />

  const shown = projects.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()))
  return (
    <>
      {projects.length >= FILTER_FROM && (
        <input
          type="search"
          aria-label="Filter projects"
          placeholder="Filter projects"
          className="control"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ul className="max-h-96 divide-y overflow-y-auto rounded-lg border">
        {shown.map(({ id, name }) => (
          <li key={id}>
            <Link
              {...links.dashboard({ cloud, projectId: id, region })}
              className="flex h-11 items-center gap-2.5 px-3 font-medium -outline-offset-2 hover:bg-hover"
            >
              <Folder className="text-muted" />
              <span className="grow truncate">{name}</span>
              <ChevronRight className="text-muted" />
            </Link>
          </li>
        ))}
        {shown.length === 0 && <li className="p-3 text-muted">No project matches.</li>}
      </ul>
    </>
  )
}
