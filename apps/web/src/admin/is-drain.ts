import type { Operation } from '@sextant/resources'

export const isDrain = ({ changes }: Pick<Operation, 'changes'>): boolean =>
  changes.length > 1 && changes[0]?.kind === 'host'
