/** A plan and its apply, as a shell would ask Sextant for them. */
import { isObject } from '@sextant/resources'

import { escapeUnseen, spaced } from './text.ts'

export interface PlanCall {
  /** The whole addresses of the session and of the scope. */
  sessionUrl: string
  scopeUrl: string
  /** After the scope. */
  path: string
  /** With its secrets masked. */
  body: unknown
  /** The keys of the destructive changes. Left out while there is no plan to tell them. */
  confirm?: string[]
}

const word = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`
const json = (value: unknown, space?: number) => word(escapeUnseen(JSON.stringify(value, null, space)))

function planning({ path, body = {} }: PlanCall): string[] {
  const address = `"$scope"${/^[\w/-]+$/.test(path) ? path : word(path)}`
  // A program's text stays in its file, since it may hold secrets.
  if (isObject(body) && typeof body.source === 'string') {
    const reading = `jq -Rs --argjson config ${json(body.config ?? {}, 2)} '{source: ., config: $config}'`
    return [
      '# Save the program as Pulumi.yaml, and add its secrets to the config.',
      `plan=$(${reading} Pulumi.yaml | api ${address} -d @-)`,
    ]
  }
  const advice = '# {"$secret": true} keeps a stored secret. To set one, put it in that place.'
  return [
    ...(JSON.stringify(body).includes('{"$secret":true}') ? [advice] : []),
    `plan=$(api ${address} -d ${json(body, 2)})`,
  ]
}

export function writeCurl(call: PlanCall): string {
  const { sessionUrl, scopeUrl, confirm } = call
  const signIn = { method: 'password', username: 'NAME', password: 'PASSWORD' }
  const lines = spaced([
    [`api() { curl -sS -b jar -c jar -H 'Content-Type: application/json' "$@"; }`, `scope=${word(scopeUrl)}`],
    ['# Sign in once. The file jar keeps the cookie.', `# api ${word(sessionUrl)} -d ${json(signIn)}`],
    ['# Plan. This changes nothing.', ...planning(call), `printf '%s' "$plan" | jq .`],
    [
      confirm?.length
        ? '# Apply. This confirms the changes that destroy data.'
        : `# Apply.${confirm ? '' : ' List the key of each destructive change in confirm.'}`,
      `api "$scope/plans/$(printf '%s' "$plan" | jq -r .id)/apply" -d ${json({ confirm: confirm ?? [] })}`,
    ],
  ])
  return `${lines.join('\n')}\n`
}
