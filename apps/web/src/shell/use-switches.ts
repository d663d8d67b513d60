import { useQuery } from '@tanstack/react-query'
import { useNavigate, useParams } from '@tanstack/react-router'

import { cloudsQuery, type Scope } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import type { Choice } from '../ui/Menu.tsx'

/** The clouds, projects and regions that the user can move to. */
export function useSwitches(): Record<'cloud' | 'project' | 'region', Choice[]> {
  const { scope, session } = useScope()
  const { kind } = useParams({ strict: false })
  const clouds = useQuery(cloudsQuery).data?.items ?? [{ name: scope.cloud }]
  const navigate = useNavigate()

  // A list exists in every scope; a resource does not.
  const moveTo = (change: Partial<Scope>) => () => {
    const next = { ...scope, ...change }
    void (kind ? navigate(links.list(next, kind)) : navigate(links.dashboard(next)))
  }
  return {
    cloud: clouds.map(({ name }) => ({
      id: name,
      name,
      current: name === scope.cloud,
      run: () => void navigate(links.cloud(name)),
    })),
    project: session.projects.map(({ id, name }) => ({
      id,
      name,
      current: id === scope.projectId,
      run: moveTo({ projectId: id }),
    })),
    region: session.regions.map((name) => ({
      id: name,
      name,
      current: name === scope.region,
      run: moveTo({ region: name }),
    })),
  }
}
