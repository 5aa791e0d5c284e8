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

export const operationsByTag: Record<string, Operation[]> = {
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
};
