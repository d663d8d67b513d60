import { useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'

import { cloudsQuery } from '../api/queries.ts'
import { useTitle } from '../hooks/use-title.ts'
import { links } from '../links.ts'
import { Porch } from '../shell/Porch.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { Notice, QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { SignInForm } from './SignInForm.tsx'

export function SignInPage() {
  useTitle('Sign in')
  const search = useSearch({ from: '/sign-in' })
  const navigate = useNavigate()
  const query = useQuery(cloudsQuery)
  const clouds = query.data?.items ?? []
  const cloud = clouds.find((each) => each.name === search.cloud) ?? clouds[0]

  return (
    <Porch cloud={cloud?.name}>
      <h1 className="text-lg font-semibold tracking-tight wrap-anywhere">
        Sign in{clouds.length === 1 && ` to ${cloud?.name}`}
      </h1>
      {query.isPending && <Skeleton />}
      {query.isError && <QueryProblem query={query} />}
      {cloud?.simulated && (
        <Notice tone="idle">
          <p>
            Sign in as <b>demo</b>, <b>admin</b> or <b>reader</b>. The password is <b>demo</b>.
          </p>
        </Notice>
      )}
      {clouds.length > 1 && (
        <Labelled label="Cloud">
          {(control) => (
            <select
              {...control}
              className="control"
              value={cloud?.name}
              onChange={({ target }) =>
                void navigate({ ...links.signIn({ ...search, cloud: target.value }), replace: true })
              }
            >
              {clouds.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
        </Labelled>
      )}
      {cloud && <SignInForm cloud={cloud} next={search.next} />}
    </Porch>
  )
}
