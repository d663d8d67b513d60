/** Pulumi's `${a.b[0]["c"]}` inside text. */
import type { Path } from '@sextant/resources'

import { Fault } from './findings.ts'

const STEP = /\.?([^.[\]}"\s]+)|\[(\d+)\]|\["((?:[^"\\]|\\.)*)"\]/y

/** Text, and the paths between it. `$$` is a dollar sign. */
export function splitText(text: string): (string | Path)[] {
  const parts: (string | Path)[] = []
  const marks = /\$[${]/g
  let [literal, from] = ['', 0]
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    literal += text.slice(from, mark.index)
    if (mark[0] === '$$') literal += '$'
    else {
      const { path, end } = readPath(text, marks.lastIndex)
      parts.push(literal, path)
      literal = ''
      marks.lastIndex = end
    }
    from = marks.lastIndex
  }
  return [...parts, literal + text.slice(from)].filter((part) => part !== '')
}

function readPath(text: string, start: number): { path: Path; end: number } {
  const path: Path = []
  let at = start
  while (text[at] !== '}' || path.length === 0) {
    STEP.lastIndex = at
    const [, name, index, quoted] = STEP.exec(text) ?? []
    const step = name ?? quoted?.replaceAll(/\\(.)/g, '$1') ?? (index ? Number(index) : undefined)
    if (step === undefined) {
      const [seen] = text.slice(start - 2, start + 30).split('\n')
      throw new Fault(`${seen} is not a reference such as \${web.id}. For a plain \${, write $\${.`)
    }
    path.push(step)
    at = STEP.lastIndex
  }
  return { path, end: at + 1 }
}

export function pathText(path: Path): string {
  return path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : index > 0 ? `.${step}` : step))
    .join('')
}
