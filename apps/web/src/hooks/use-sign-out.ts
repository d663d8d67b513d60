import { useMutation } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'

import { call, problemOf } from '../api/client.ts'
import { links } from '../links.ts'
import { toastProblem } from '../ui/toast.tsx'
import { lastScope } from '../util/last-scope.ts'

export function useSignOut(cloud: string): () => void {
  const navigate = useNavigate()
  const { mutate } = useMutation({
    mutationFn: async () => {
      // Leave first: the page's open requests would read the end of the login as an expiry.
      await navigate(links.signIn({ cloud }))
      await call('signOut', { cloud })
      lastScope.clear()
    },
    onError: (error) => toastProblem('You are still signed in', problemOf(error)),
  })
  return () => mutate()
}
