/** IPv4 ranges. Whatever is not one overlaps nothing. */
import { z } from 'zod'

interface Span {
  first: number
  size: number
}

const rangeSchema = z.cidrv4()

function spanOf(cidr: string): Span | undefined {
  if (!rangeSchema.safeParse(cidr).success) return undefined
  const [address = '', length] = cidr.split('/')
  const size = 2 ** (32 - Number(length))
  const number = address.split('.').reduce((sum, octet) => sum * 256 + Number(octet), 0)
  return { first: number - (number % size), size }
}

const meet = (a?: Span, b?: Span) =>
  Boolean(a && b && a.first < b.first + b.size && b.first < a.first + a.size)

export function overlap(one: string, other: string): boolean {
  return meet(spanOf(one), spanOf(other))
}

/** Kubernetes takes 10.100.0.0/16 and 10.254.0.0/16 for itself, and Docker 172.17.0.0/16. */
const BLOCKS = ['10.10', '10.20', '192.168', '172.20']

/** The first private /24 that overlaps none of these. */
export function freeRange(taken: string[]): string | undefined {
  const spans = taken.map(spanOf)
  const all = BLOCKS.flatMap((block) => Array.from({ length: 256 }, (_, index) => `${block}.${index}.0/24`))
  return all.find((range) => {
    const span = spanOf(range)
    return !spans.some((each) => meet(span, each))
  })
}
