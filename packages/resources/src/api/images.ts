/** An upload's body is the image, so its inputs travel in the address. */
import { z } from 'zod'

import { image } from '../kinds/image.ts'
import { type Inputs, isObject } from '../values.ts'

const PROPERTY = 'properties.'

const { imageSourceUrl: _url, properties: _properties, region: _region, tags, ...plain } = image.inputs.shape

/** Loose, for the properties: each is a parameter of its own, as in `properties.os_distro=debian`. */
export const uploadQuerySchema = z.looseObject({
  ...plain,
  tags: z.preprocess((given) => (typeof given === 'string' ? [given] : given), tags).optional(),
})

export function fromUploadQuery(query: Inputs): Inputs {
  const entries = Object.entries(query)
  const properties = entries.flatMap(([key, value]) =>
    key.startsWith(PROPERTY) ? [[key.slice(PROPERTY.length), value] as const] : [],
  )
  return {
    ...Object.fromEntries(entries.filter(([key]) => !key.startsWith(PROPERTY))),
    ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
  }
}

export function toUploadQuery({ properties, ...rest }: Inputs): string {
  const named = Object.entries(isObject(properties) ? properties : {})
  const entries = [...Object.entries(rest), ...named.map(([key, value]) => [PROPERTY + key, value] as const)]
  return new URLSearchParams(
    entries.flatMap(([key, value]) => [value].flat().map((each) => [key, String(each)])),
  ).toString()
}
