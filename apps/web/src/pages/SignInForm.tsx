import { type CloudList, type FieldError, fieldErrors, type SignIn, signInSchema } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import { useEffect, useRef, useState } from 'react'

import { call, problemOf } from '../api/client.ts'
import { apiQuery, queryClient } from '../api/queries.ts'
import { links } from '../links.ts'
import { Button } from '../ui/Button.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { ProblemNotice } from '../ui/Notice.tsx'
import { Segments } from '../ui/Segments.tsx'

interface Credential {
  name: string
  label: string
  type?: 'password'
  autoComplete?: string
  placeholder?: string
  help?: string
}

const METHODS: Record<SignIn['method'], { label: string; fields: Credential[] }> = {
  password: {
    label: 'Password',
    fields: [
      { name: 'username', label: 'User name', autoComplete: 'username' },
      { name: 'password', label: 'Password', type: 'password', autoComplete: 'current-password' },
      { name: 'userDomain', label: 'Domain', placeholder: 'Optional' },
    ],
  },
  applicationCredential: {
    label: 'Application credential',
    fields: [
      { name: 'id', label: 'Credential ID' },
      { name: 'secret', label: 'Secret', type: 'password' },
    ],
  },
  token: {
    label: 'Token',
    fields: [
      {
        name: 'token',
        label: 'Token',
        type: 'password',
        help: 'From “openstack token issue”. You are signed out when it expires.',
      },
    ],
  },
}

const PASSCODE: Credential = {
  name: 'passcode',
  label: 'Passcode',
  autoComplete: 'one-time-code',
  help: 'From your authenticator app.',
}

export function SignInForm({ cloud, next }: { cloud: CloudList['items'][number]; next?: string }) {
  const navigate = useNavigate()
  const form = useRef<HTMLFormElement>(null)
  const [chosen, setChosen] = useState<SignIn['method']>()
  const [typed, setTyped] = useState<Record<string, string>>({})
  const [errors, setErrors] = useState<FieldError[]>([])
  const [needsPasscode, setNeedsPasscode] = useState(false)
  const method = cloud.methods.find((each) => each === chosen) ?? cloud.methods[0] ?? 'password'
  const fields = [...METHODS[method].fields, ...(needsPasscode && method === 'password' ? [PASSCODE] : [])]

  const signIn = useMutation({
    meta: { signsIn: true },
    // The mutation holds the password, so it must not outlive the form.
    gcTime: 0,
    mutationFn: (body: SignIn) => call('signIn', { cloud: cloud.name }, { body }),
    onSuccess: (session) => {
      // Whatever is cached belongs to the login before.
      queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'listClouds' })
      queryClient.setQueryData(apiQuery('getSession', { cloud: cloud.name }).queryKey, session)
      const mayReturn = session.projects.some(({ id }) =>
        next?.startsWith(`/clouds/${encodeURIComponent(cloud.name)}/projects/${id}/`),
      )
      return mayReturn
        ? navigate({ href: next, replace: true })
        : navigate({ ...links.cloud(cloud.name), replace: true })
    },
    onError: (error) => {
      const problem = problemOf(error)
      setErrors(problem.errors ?? [])
      if (problem.code === 'passcodeRequired') setNeedsPasscode(true)
    },
  })

  useEffect(() => {
    form.current?.querySelector<HTMLElement>(needsPasscode ? '[name=passcode]' : '.control')?.focus()
  }, [needsPasscode])

  function submit() {
    const given = fields.flatMap(({ name }) => (typed[name] ? [[name, typed[name]]] : []))
    const parsed = signInSchema.safeParse({ method, ...Object.fromEntries(given) })
    setErrors(parsed.success ? [] : fieldErrors(parsed.error))
    if (parsed.success) signIn.mutate(parsed.data)
  }

  return (
    <form
      ref={form}
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault()
        submit()
      }}
    >
      {cloud.methods.length > 1 && (
        <Segments
          label="Sign-in method"
          options={cloud.methods.map((value) => ({ value, label: METHODS[value].label }))}
          value={method}
          onChange={(value) => {
            setChosen(value)
            signIn.reset()
          }}
        />
      )}
      {fields.map(({ label, help, ...input }) => (
        <Labelled
          key={input.name}
          label={label}
          help={help}
          error={errors.find(({ path }) => path === input.name)?.message}
        >
          {(control) => (
            <input
              autoComplete="off"
              autoCapitalize="none"
              spellCheck={false}
              {...control}
              {...input}
              className="control h-9"
              value={typed[input.name] ?? ''}
              onChange={({ target }) => setTyped((was) => ({ ...was, [input.name]: target.value }))}
            />
          )}
        </Labelled>
      ))}
      {signIn.isError && <ProblemNotice problem={problemOf(signIn.error)} />}
      <Button type="submit" variant="primary" busy={signIn.isPending} className="h-9 w-full">
        {signIn.isPending ? 'Signing in…' : 'Sign in'}
      </Button>
    </form>
  )
}
