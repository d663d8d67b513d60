import type { Labels } from './model.ts'

const SCALAR = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|-?\d+(?:\.\d+)?|True|False`
const ENTRY = new RegExp(String.raw`\s*(${SCALAR})\s*:\s*(${SCALAR})\s*(?:,|$)`, 'gys')
const ESCAPES: Labels = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', '"': '"', "'": "'", '\\': '\\' }

function unquote(scalar: string): string {
  if (!/^["']/.test(scalar)) return scalar
  return scalar
    .slice(1, -1)
    .replaceAll(/\\(u[\da-fA-F]{4}|.)/gs, (escape, code: string) =>
      code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? escape),
    )
}

/** Reads a flat Python dict, or answers undefined. JSON is one only while it has no `true`, `false` or `null`. */
export function readPythonDict(source: string): Labels | undefined {
  const inside = /^\{(.*)\}$/s.exec(source.trim())?.[1]?.trim()
  if (inside === undefined) return undefined
  const entries = [...inside.matchAll(ENTRY)]
  if (entries.map(([whole]) => whole).join('') !== inside) return undefined
  return Object.fromEntries(entries.map(([, key = '', value = '']) => [unquote(key), unquote(value)]))
}
