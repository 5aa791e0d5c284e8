import type { z } from "zod";
import { auditOperations } from "./audit";
import { companyOperations } from "./company";
import { draftOperations, receiptOperations, statementOperations } from "./expenses";
import { listOperations } from "./lists";
import { notificationOperations } from "./notifications";
import type { Operation } from "./operation";
import { withScope } from "./operation";
import { payoutOperations } from "./payouts";
import { peopleOperations } from "./people";
import { policyOperations } from "./policy";
import { rateOperations } from "./rates";
import { reportOperations } from "./reports";
import { requestOperations } from "./requests";

export const operationsByTag = {
  Requests: withScope("file", requestOperations),
  Drafts: withScope("file", draftOperations),
  Receipts: withScope("file", receiptOperations),
  Statements: withScope("file", statementOperations),
  Rates: rateOperations,
  Payouts: payoutOperations,
  Reports: reportOperations,
  Audit: auditOperations,
  Notifications: notificationOperations,
  People: peopleOperations,
  Policy: policyOperations,
  Company: [...companyOperations, ...listOperations],
} satisfies Record<string, readonly Operation[]>;

type Listed = (typeof operationsByTag)[keyof typeof operationsByTag][number];
type AnswersOf<Kind> = {
  [Call in Extract<Listed, Kind> as Call extends { path: infer Path extends string }
    ? Path
    : never]: Call extends {
    response: infer Schema extends z.ZodType;
  }
    ? z.output<Schema>
    : never;
};

/** By path, what each GET answers with. The browser's reads take their types from this. */
export type Reads = AnswersOf<{ method: "GET" }>;
/** The same for the POSTs that change nothing. */
export type Previews = AnswersOf<{ readOnly: true }>;
/** The same for uploads. */
export type Uploads = AnswersOf<{ form: z.ZodObject }>;
