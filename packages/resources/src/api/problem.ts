import { z } from 'zod'

/** Each code with its HTTP status and title. Scripts rely on the codes, so none is ever renamed. */
export const PROBLEMS = {
  badRequest: [400, 'Bad request'],
  notSignedIn: [401, 'Not signed in'],
  badCredentials: [401, 'Sign-in refused'],
  passcodeRequired: [401, 'Passcode required'],
  forbidden: [403, 'Not allowed'],
  foreignOrigin: [403, 'Request from another site'],
  quotaExceeded: [403, 'Quota exceeded'],
  notFound: [404, 'Not found'],
  serviceMissing: [404, 'Service not in this cloud'],
  conflict: [409, 'Conflict'],
  confirmationRequired: [409, 'Confirmation required'],
  protected: [409, 'Resource is protected'],
  inUse: [409, 'Resource is in use'],
  planStale: [409, 'Plan is out of date'],
  planExpired: [409, 'Plan has expired'],
  resourceBusy: [409, 'Resource is busy'],
  cancelled: [409, 'Cancelled'],
  tooLarge: [413, 'Request too large'],
  unsupportedMediaType: [415, 'JSON expected'],
  invalid: [422, 'Invalid input'],
  needsReplace: [422, 'Possible only by replacing'],
  refused: [422, 'Refused by the cloud'],
  unsupported: [422, 'Not supported by this cloud'],
  rateLimited: [429, 'Too many requests'],
  internal: [500, 'Internal error'],
  cloudError: [502, 'The cloud failed'],
  cloudUnreachable: [502, 'The cloud is unreachable'],
  inventoryFull: [503, 'Out of memory for lists'],
  cloudTimeout: [504, 'The cloud did not answer'],
} as const
export type ProblemCode = keyof typeof PROBLEMS

/** RFC 9457, with a stable code, the fields at fault and OpenStack's request id. */
export const problemSchema = z.object({
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  /** `line`: in a program, counted from 1. */
  errors: z.array(z.object({ path: z.string(), message: z.string(), line: z.int().optional() })).optional(),
  requestId: z.string().optional(),
})
export type Problem = z.infer<typeof problemSchema>
