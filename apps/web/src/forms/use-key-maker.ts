import { useMutation } from '@tanstack/react-query'
import { useFormContext } from 'react-hook-form'

import { safeFileName, saveFile } from '../util/files.ts'
import { type KeyPair, type KeyType, makeKeyPair } from './ssh-keys.ts'

/** A private key lasts as long as its form, and stays out of the values that are sent. */
const lastMade = new WeakMap<object, KeyPair & { file: string }>()

/** Makes a key pair, saves its private half as a file, and hands over the public one. */
export function useKeyMaker(onMade: (publicKey: string) => void) {
  const { control } = useFormContext()
  const making = useMutation({
    gcTime: 0,
    mutationFn: async ({ type, name }: { type: KeyType; name: string }) => {
      const file = safeFileName(name, `id_${type}`)
      const pair = await makeKeyPair(type, file)
      saveFile(file, pair.privateKey)
      lastMade.set(control, { ...pair, file })
      onMade(pair.publicKey)
    },
  })
  return { making, made: lastMade.get(control) }
}
