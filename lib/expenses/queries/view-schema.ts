import { z } from "zod";
import { moneySchema } from "@/lib/platform/input";
import { Payer, RequestKind, RequestStatus } from "@/prisma/generated/enums";
import { budgetImpactSchema } from "../budgets/schema";
import { findingViewSchema } from "../findings/present-findings";
import { perDiemDaySchema } from "../graph/state";
import { habitsSchema } from "../habits/habits";
import type { Action } from "../model/permissions";
import { receiptViewSchema } from "../model/receipt-schema";
import type { EventType } from "../model/record";

const names = z
  .record(z.string(), z.string())
  .meta({ description: "The name for each address in this object" });

const missingRates = z
  .array(z.object({ currency: z.string(), date: z.string() }))
  .meta({ description: "Rates that finance must set. Until then `total` leaves those lines out" });

export const lineViewSchema = z
  .object({
    id: z.string(),
    amount: z.string(),
    currency: z.string(),
    date: z.string(),
    merchant: z.string(),
    category: z.string().optional(),
    note: z.string().optional(),
    paidBy: z.enum(Payer),
    personal: z
      .string()
      .optional()
      .meta({ description: "The part of the amount that is left out of `total`" }),
    fields: z.record(z.string(), z.union([z.string(), z.boolean()])).optional(),
    tax: z.string().optional(),
    net: z.string().optional(),
    taxCode: z.string().optional(),
    rate: z
      .string()
      .optional()
      .meta({ description: "For a line in another currency, as frozen at submission" }),
    converted: moneySchema.optional(),
    receiptIds: z.array(z.string()),
    cardLineId: z.string().optional().meta({ description: "The card transaction that it claims" }),
    allowance: z.string().optional(),
    quantity: z.string().optional(),
    unit: z.string().optional(),
    unitRate: z.string().optional(),
    days: z.array(perDiemDaySchema).optional(),
    tiers: z
      .array(z.object({ quantity: z.string(), unitRate: z.string() }))
      .optional()
      .meta({ description: "For mileage with yearly tiers: the distance that was paid at each rate" }),
  })
  .meta({ id: "Line" });

export const requestViewSchema = z
  .object({
    id: z.string(),
    number: z.int(),
    kind: z.enum(RequestKind),
    title: z.string(),
    requester: z.string(),
    status: z.enum(RequestStatus),
    outcome: z.string().nullable(),
    decider: z.string().nullable().meta({ description: "Who gave the last decision" }),
    remark: z
      .string()
      .nullable()
      .meta({ description: "What they wrote, such as the reason for a rejection" }),
    version: z.int(),
    total: moneySchema,
    reimbursable: moneySchema.meta({
      description: "The total without company-card lines. Zero for a pre-approval",
    }),
    paidByHand: moneySchema
      .optional()
      .meta({ description: "The part of that which was paid outside a payout" }),
    lines: z.array(lineViewSchema),
    preApprovalId: z.string().nullable(),
    payoutId: z.string().nullable(),
    findings: z.array(findingViewSchema),
    missingRates,
    submittedAt: z.string(),
    question: z.string().nullable(),
    waitingOn: z.array(z.string()),
    waitingSince: z.string().nullable(),
    dueAt: z.string().nullable(),
    stuckBecause: z.enum(["nobody_eligible", "not_joined", "overdue", "requester_left"]).nullable(),
    allowed: z.array(z.string() as z.ZodType<Action>).meta({ description: "What the caller may do now" }),
    names,
  })
  .meta({ id: "Request" });

const routeStepSchema = z.object({
  label: z.string(),
  mode: z.enum(["any", "all"]),
  people: z.array(z.object({ email: z.string(), name: z.string(), coveringFor: z.string().optional() })),
  vacant: z.boolean().meta({ description: "Nobody is eligible" }),
});

export const routeSchema = z
  .object({
    reasons: z.array(z.string()).meta({ description: "The rules that call for a review" }),
    steps: z.array(routeStepSchema).meta({ description: "The current step, then those to come" }),
  })
  .meta({ id: "Route" });

export const previewViewSchema = routeSchema.extend({
  total: moneySchema,
  values: z
    .array(z.object({ amount: moneySchema, converted: moneySchema.nullable() }))
    .meta({ description: "Each line's amount, and what it adds to `total`" }),
  covered: moneySchema,
  findings: z.array(findingViewSchema),
  missingRates,
});

const editedLine = z.object({ amount: moneySchema, category: z.string().nullable() });

export const eventViewSchema = z
  .object({
    id: z.string(),
    type: z.string() as z.ZodType<EventType>,
    actor: z.string().nullable(),
    at: z.string(),
    comment: z.string().optional(),
    people: z.array(z.string()).optional(),
    onBehalfOf: z.string().optional(),
    assistant: z.string().optional().meta({ description: "The assistant that did this for the actor" }),
    smallCompany: z.boolean().optional(),
    total: moneySchema.optional(),
    outcome: z.string().optional(),
    merchant: z.string().optional(),
    receipt: z.string().optional().meta({ description: "The SHA-256 of a receipt that was added" }),
    recodings: z
      .array(
        z.object({
          merchant: z.string(),
          field: z.string(),
          before: z.string().nullable(),
          after: z.string().nullable(),
        }),
      )
      .optional(),
    payout: z.int().optional(),
    payment: moneySchema.optional(),
    edits: z
      .array(z.object({ lineId: z.string(), merchant: z.string(), before: editedLine, after: editedLine }))
      .optional(),
    names,
  })
  .meta({ id: "Event" });

export const requestDetailSchema = requestViewSchema
  .extend({
    policyVersion: z.int(),
    route: routeSchema,
    receipts: z.array(receiptViewSchema),
    budgets: z.array(budgetImpactSchema),
    habits: habitsSchema.nullable().meta({ description: "For those who review a waiting claim" }),
    highlights: z
      .array(eventViewSchema)
      .meta({ description: "A reopening that nobody has answered yet, and each cut to an amount" }),
    claims: z
      .array(
        z.object({
          id: z.string(),
          number: z.int(),
          title: z.string(),
          status: z.enum(RequestStatus),
          covered: moneySchema,
        }),
      )
      .meta({ description: "Those made against a pre-approval" }),
    covered: moneySchema.nullable().meta({ description: "What a claim draws from its pre-approval" }),
    remaining: moneySchema.nullable().meta({ description: "What an approved pre-approval has left" }),
  })
  .meta({ id: "RequestDetail" });

export const bulkResultSchema = z.object({
  results: z.array(z.object({ requestId: z.string(), status: z.int(), detail: z.string().optional() })),
});

export const openPreApprovalSchema = z.object({ id: z.string(), title: z.string(), remaining: moneySchema });

export type LineView = z.output<typeof lineViewSchema>;
export type RequestView = z.output<typeof requestViewSchema>;
export type RequestDetail = z.output<typeof requestDetailSchema>;
export type Route = z.output<typeof routeSchema>;
export type Preview = z.output<typeof previewViewSchema>;
export type EventView = z.output<typeof eventViewSchema>;
export type BulkResult = z.output<typeof bulkResultSchema>;
export type OpenPreApproval = z.output<typeof openPreApprovalSchema>;
