import { z } from 'zod'

// Zod probes for eval when a schema is built, which the content security policy reports.
z.config({ jitless: true })
