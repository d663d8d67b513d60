import { parseArgs } from 'node:util'

import { z } from 'zod'

export const LAB_PARTS = [
  'list',
  'new-tab',
  'first-visit',
  'detail',
  'dashboard',
  'search',
  'memory',
  'changes',
  'tabs',
  'script',
  'outage',
] as const
const PARTS = [...LAB_PARTS, 'scale', 'crowd'] as const
export type Part = (typeof PARTS)[number]

export const USAGE = `Usage: npm run bench -- [flags]

Measures Sextant beside Horizon and prints a Markdown table. See docs/performance.md.
The lab's parts need root. They fill the lab, stop some of its services for a while, and then WIPE it.

  --only PARTS       parts, with commas between them (default: all)
                     on the lab: ${LAB_PARTS.join(', ')}
                     on the demo cloud: scale, crowd
  --sizes N,N        servers in the lab (default: 20,1000,10000)
  --demo-sizes N,N   servers in the demo cloud, for scale (default: 10000,30000,100000)
  --samples N        samples for each median (default: 5; slow measures take at most 3)
  --tabs N           tabs to compare with one (default: 50)
  --logins N         logins in the crowd (default: 200)
  --seconds N        how long tabs are counted and the crowd browses (default: 30)
  --use-lab          agree to all this on a lab that exists already
  --keep             leave the lab filled and running; smaller sizes are then measured at the size that it has
  --port N           Sextant's port; the demo cloud takes the next (default: 8494)
  --help`

const count = z
  .string()
  .regex(/^[1-9]\d*$/, 'must be a whole number above 0')
  .transform(Number)
const commas = z.string().transform((text) => text.split(','))
const sizes = (most: number) =>
  commas
    .pipe(z.array(count.pipe(z.number().min(20, 'must be at least 20').max(most, `must be at most ${most}`))))
    .transform((all) => [...new Set(all)].sort((a, b) => a - b))

const schema = z.object({
  only: commas.pipe(z.array(z.enum(PARTS, `must be among ${PARTS.join(', ')}`))).default([...PARTS]),
  sizes: sizes(50_000).default([20, 1000, 10_000]),
  'demo-sizes': sizes(1_000_000).default([10_000, 30_000, 100_000]),
  samples: count.default(5),
  tabs: count.default(50),
  logins: count.default(200),
  seconds: count.default(30),
  port: count.pipe(z.number().max(65_534, 'must be at most 65534')).default(8494),
  'use-lab': z.boolean().default(false),
  keep: z.boolean().default(false),
  help: z.boolean().default(false),
})
export type Options = z.infer<typeof schema>

const SWITCHES = ['use-lab', 'keep', 'help']

export function readOptions(args: string[]): Options {
  const options = Object.fromEntries(
    Object.keys(schema.shape).map((flag) => [
      flag,
      { type: SWITCHES.includes(flag) ? 'boolean' : 'string' } as const,
    ]),
  )
  const { data, error } = schema.safeParse(parseArgs({ args, options }).values)
  if (data) return data
  throw new Error(error.issues.map(({ path, message }) => `--${String(path[0])} ${message}.`).join(' '))
}
