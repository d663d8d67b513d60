import type { Kind, Resource } from '@sextant/resources'
import type { ComponentType } from 'react'

import { Console } from './Console.tsx'
import { Password } from './Password.tsx'
import { Ssh } from './Ssh.tsx'

export interface Subject {
  kind: Kind
  resource: Resource
}

/** Rows at the top of the overview, or a card after the related lists. */
type Slot = 'overview' | 'card'

const EXTRAS: Record<NonNullable<Kind['extras']>[number], Partial<Record<Slot, ComponentType<Subject>>>> = {
  ssh: { overview: Ssh },
  password: { overview: Password },
  console: { card: Console },
  // The history takes it in.
  actionLog: {},
}

export function Extras({ slot, ...subject }: Subject & { slot: Slot }) {
  return subject.kind.extras?.map((name) => {
    const Part = EXTRAS[name][slot]
    return Part && <Part key={name} {...subject} />
  })
}
