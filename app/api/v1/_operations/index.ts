import { companyOperations } from "./company";
import type { Operation } from "./operation";
import { peopleOperations } from "./people";
import { policyOperations } from "./policy";
import { requestOperations } from "./requests";

export const operationsByTag: Record<string, Operation[]> = {
  Requests: requestOperations,
  People: peopleOperations,
  Policy: policyOperations,
  Company: companyOperations,
};
