import { z } from 'zod'

const nodeSchema = z.object({
  /** Null under drivers that tell no addresses. */
  address: z.string().nullable(),
  /** Null where Nova has no such instance in this project. */
  instanceId: z.string().nullable(),
})
export type ClusterNode = z.infer<typeof nodeSchema>

/** Null where a flavor is not known. `ram` is in MiB. */
const capacitySchema = z.object({ vcpus: z.number(), ram: z.number() }).nullable()

export const clusterOverviewSchema = z.object({
  /** The control plane first, then the default workers, then the rest by name. */
  groups: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      role: z.string(),
      /** Its size is the cluster's own `masterCount` or `nodeCount`. */
      isDefault: z.boolean(),
      status: z.string().nullable(),
      statusReason: z.string().optional(),
      nodeCount: z.int(),
      minNodeCount: z.int(),
      maxNodeCount: z.int().nullable(),
      flavorId: z.string().nullable(),
      capacity: capacitySchema,
      nodes: z.array(nodeSchema),
    }),
  ),
  /** Of the workers, which is what pods can use. */
  capacity: capacitySchema,
  /** Only a stack that Heat really has: under other drivers `stackId` names something else. */
  stack: z.object({ id: z.string(), name: z.string() }).nullable(),
  /** Why a part is left out, when a service other than Magnum is down. */
  gaps: z.array(z.string()),
})
export type ClusterOverview = z.infer<typeof clusterOverviewSchema>
