// The throughput runs spread their work over many people, as a company does.
const REQUESTERS = 96;
const MANAGERS = 12;

export const requesterFor = (turn: number): string => `staff${turn % REQUESTERS}`;
export const managerOf = (account: string): string => `boss${Number(/\d+/.exec(account)[0]) % MANAGERS}`;

export const TEAMS = [
  ...Array.from({ length: MANAGERS }, (_, index) => ({ account: `boss${index}`, manager: "director" })),
  ...Array.from({ length: REQUESTERS }, (_, index) => ({
    account: requesterFor(index),
    manager: managerOf(requesterFor(index)),
  })),
];
