import { companyOperations } from "./company";
import { draftOperations, receiptOperations, statementOperations } from "./expenses";
import { listOperations } from "./lists";
import type { Operation } from "./operation";
import { peopleOperations } from "./people";
import { policyOperations } from "./policy";
import { rateOperations } from "./rates";
import { requestOperations } from "./requests";

export const operationsByTag: Record<string, Operation[]> = {
  Requests: requestOperations,
  Drafts: draftOperations,
  Receipts: receiptOperations,
  Statements: statementOperations,
  Rates: rateOperations,
  People: peopleOperations,
  Policy: policyOperations,
  Company: [...companyOperations, ...listOperations],
};
